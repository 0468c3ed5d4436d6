package store

// Member is a row of members, without its token's hash. One without a name is a team's shared token.
type Member struct {
	ID, Team    int64
	Name, Email string
	JoinedAt    Millis
}

// Shared reports whether this is the token that a whole team shares, and not a person.
func (m Member) Shared() bool { return m.Name == "" }

const selectMembers = `SELECT id, team, name, email, joined_at FROM members `

func (m *Member) fields() []any { return []any{&m.ID, &m.Team, &m.Name, &m.Email, &m.JoinedAt} }

// MemberByToken finds a member by its token's hash.
func (t *Tx) MemberByToken(hash []byte) (m Member, found bool) {
	found = t.row(selectMembers+`WHERE token_hash = ?`, hash)(m.fields()...)
	return m, found
}

// Members lists a team's, in the order in which they joined.
func (t *Tx) Members(team int64) []Member {
	return list(t, (*Member).fields, selectMembers+`WHERE team = ? ORDER BY id`, team)
}

// AddMember inserts a member, who joins now.
func (t *Tx) AddMember(team int64, name, email string, tokenHash []byte) Member {
	m := Member{Team: team, Name: name, Email: email, JoinedAt: t.Now()}
	m.ID = value[int64](t, `INSERT INTO members (team, name, email, token_hash, joined_at) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		team, name, email, tokenHash, m.JoinedAt)
	return m
}

// SetMemberDetails changes a member's name and e-mail address.
func (t *Tx) SetMemberDetails(id int64, name, email string) {
	t.exec(`UPDATE members SET name = ?, email = ? WHERE id = ?`, name, email, id)
}

// SetToken replaces the hash of a member's token, and ends the sessions that the old one began.
func (t *Tx) SetToken(member int64, hash []byte) {
	t.endMemberSessions(member)
	t.exec(`UPDATE members SET token_hash = ? WHERE id = ?`, hash, member)
}

// DeleteMember deletes a member, with its sessions.
func (t *Tx) DeleteMember(id int64) {
	t.endMemberSessions(id)
	t.exec(`DELETE FROM members WHERE id = ?`, id)
}

func (t *Tx) endMemberSessions(member int64) {
	t.exec(`DELETE FROM sessions WHERE token_hash = (SELECT token_hash FROM members WHERE id = ?)`, member)
}

// memberName is SQL for the name of the member whose id is in a column: "" for 0.
func memberName(column string) string {
	return `coalesce((SELECT name FROM members WHERE id = ` + column + `), iif(` + column + `, 'a former member', ''))`
}

// NewsSeen returns the time of the last announcement that a member has been shown.
func (t *Tx) NewsSeen(member int64) Millis {
	return value[Millis](t, `SELECT news_seen FROM members WHERE id = ?`, member)
}

// SetNewsSeen moves that time on, and never back.
func (t *Tx) SetNewsSeen(member int64, at Millis) {
	t.exec(`UPDATE members SET news_seen = ?1 WHERE id = ?2 AND news_seen < ?1`, at, member)
}

// JoinCode returns the secret in a team's join link, or "".
func (t *Tx) JoinCode(team int64) string {
	return value[string](t, `SELECT join_code FROM teams WHERE id = ?`, team)
}

// SetJoinCode replaces that secret, or with "" revokes it.
func (t *Tx) SetJoinCode(team int64, code string) {
	t.exec(`UPDATE teams SET join_code = ? WHERE id = ?`, code, team)
}

// TeamByJoinCode finds the team that a join link is for.
func (t *Tx) TeamByJoinCode(code string) (team Team, found bool) {
	found = t.row(selectTeams+`WHERE join_code = ? AND join_code != ''`, code)(team.fields()...)
	return team, found
}
