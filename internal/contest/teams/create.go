package teams

import (
	"net/mail"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Create makes a team that has no token yet. The caller adds a member, and audits.
func (s *Service) Create(tx *store.Tx, given string) (store.Team, error) {
	t, err := s.add(tx, given)
	s.ladder.TeamsChanged(tx)
	return t, err
}

// add is Create without telling the ladder, which reads every team.
func (s *Service) add(tx *store.Tx, given string) (store.Team, error) {
	display, err := s.checkFreeName(tx, given, 0)
	if err != nil {
		return store.Team{}, err
	}
	short := freeShortName(tx, shortName(display), s.game.HouseNames())
	tx.OnCommit(func() { s.displayNames.Store(short, display) })
	return tx.AddTeam(storedName(short), storedName(display)), nil
}

// checkFreeName is checkName for a name that no team but one, given by id, may have as either of its names.
func (s *Service) checkFreeName(tx *store.Tx, given string, team int64) (string, error) {
	name, err := checkName(given, s.game.HouseNames())
	if err != nil {
		return "", err
	}
	if t, taken := tx.TeamByName(foldName(name)); taken && t.ID != team {
		return "", api.Errorf(api.ErrConflict, "the name %q is taken; choose another, or if that team is yours, log in with its token", name)
	}
	return name, nil
}

// freeShortName numbers a short name until it is free.
func freeShortName(tx *store.Tx, base string, houses []string) string {
	for n, name := 2, base; ; n++ {
		if !isTaken(tx, name) && passesForHouse(name, houses) == "" {
			return name
		}
		suffix := "-" + strconv.Itoa(n)
		name = truncate(base, api.MaxName-len(suffix)) + suffix
	}
}

func storedName(name string) store.Name { return store.Name{Text: name, Folded: foldName(name)} }

// Lookup finds a team by any form of its short name or its display name.
func Lookup(tx *store.Tx, name string) (store.Team, bool) {
	t, found := tx.TeamByName(foldName(name))
	return t, found && !t.Removed
}

// CheckPerson returns a member's name and e-mail address in the form that is kept. Both may be "".
func CheckPerson(p api.Person) (api.Person, error) {
	name, email := norm.NFC.String(strings.Join(strings.Fields(p.Member), " ")), strings.TrimSpace(p.Email)
	switch {
	case name == "" && email != "":
		return p, api.Errorf(api.ErrInvalid, "an e-mail address needs the member's name beside it")
	case name != "" && (!isPlain(name, api.MaxMemberName) || !strings.ContainsFunc(name, isAlphanumeric)):
		return p, api.Errorf(api.ErrInvalid, "%.60q cannot be a member's name, which is up to %d characters of plain text, with a letter or a digit", name, api.MaxMemberName)
	case email != "" && !isEmail(email):
		return p, api.Errorf(api.ErrInvalid, "%.60q is not an e-mail address such as ada@example.org; correct it, or leave it out", email)
	}
	return api.Person{Member: name, Email: email}, nil
}

func isPlain(text string, maxLength int) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxLength && plain.Line(text) == text
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isEmail(text string) bool {
	if !isPlain(text, api.MaxEmail) {
		return false
	}
	address, err := mail.ParseAddress(text)
	return err == nil && address.Address == text
}

// SamePerson reports whether a member is this person. Namesakes are told apart by their e-mail addresses.
func SamePerson(m store.Member, p api.Person) bool {
	if m.Email != "" && p.Email != "" {
		return strings.EqualFold(m.Email, p.Email)
	}
	return foldName(m.Name) == foldName(p.Member)
}

// AddMember gives a person a token of the team's, or without a name, makes the token that the team shares.
// The caller checks the team's size, and audits.
func AddMember(tx *store.Tx, t store.Team, p api.Person) (m store.Member, token string, err error) {
	if p, err = CheckPerson(p); err != nil {
		return m, "", err
	}
	for _, other := range tx.Members(t.ID) {
		if SamePerson(other, p) {
			return m, "", api.Errorf(api.ErrConflict, "%s has a member with that name or e-mail address already; "+
				"a lost token can be reset, and a namesake needs another form of the name", t.DisplayName)
		}
	}
	token = auth.NewToken()
	return tx.AddMember(t.ID, p.Member, p.Email, auth.HashToken(token)), token, nil
}

func credentials(t store.Team, m store.Member, token string) api.Credentials {
	return api.Credentials{Team: t.Name, DisplayName: t.DisplayName, Member: m.Name, Token: token}
}

// People describes, by team, the members that the caller may see. It leaves out shared tokens.
func People(tx *store.Tx, who auth.Caller) map[int64][]api.Member {
	people := map[int64][]api.Member{}
	for _, m := range tx.AllMembers() {
		if !m.Shared() && who.Owns(m.Team) {
			people[m.Team] = append(people[m.Team], describeMember(who, m))
		}
	}
	return people
}

func describeMember(who auth.Caller, m store.Member) api.Member {
	return api.Member{ID: m.ID, Name: m.Name, Email: m.Email, JoinedAt: m.JoinedAt.Time(), You: who.Member().ID == m.ID}
}
