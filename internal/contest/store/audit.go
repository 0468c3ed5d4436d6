package store

import (
	"cmp"

	"github.com/bout-arena/bout/internal/api"
)

// Actor is who a transaction acts for. The zero value is the server itself.
type Actor struct {
	Kind api.ActorKind
	// Member is 0 unless a team acts through a member with a name.
	Member int64
}

// ActAs says whom the audit log names for the rest of the transaction.
func (t *Tx) ActAs(actor Actor) { t.actor = actor }

// Audit records an action, and logs it. One that is about a team needs [Tx.AuditTeam].
func (t *Tx) Audit(act, subject, detail string) { t.audit(act, subject, detail, 0, 0) }

// AuditTeam records an action on a team. Its detail is erased if the team is removed.
func (t *Tx) AuditTeam(act string, team Team, detail string) {
	t.audit(act, team.Name, detail, team.ID, 0)
}

// AuditMember records an action on a member, whose name is not copied.
func (t *Tx) AuditMember(act string, team Team, m Member) {
	if m.Shared() {
		m.ID = 0
	}
	t.audit(act, team.Name, "", team.ID, m.ID)
}

func (t *Tx) audit(act, subject, detail string, team, member int64) {
	actor := cmp.Or(t.actor.Kind, api.ActorServer)
	t.exec(`INSERT INTO audit (at, act, subject, detail, team, member, actor, actor_member) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		t.Now(), act, subject, detail, team, member, actor, t.actor.Member)
	t.Log("audit", "act", act, "subject", subject, "detail", detail, "by", actor)
}

var selectAudit = `SELECT id, at, act, subject, detail, actor, ` + memberName("audit.actor_member") + `, ` + memberName("audit.member") + ` FROM audit `

// AuditEntries lists those with ids below one, newest first.
func (t *Tx) AuditEntries(below int64, limit int) []api.AuditEntry {
	fields := func(e *api.AuditEntry) []any {
		return []any{&e.ID, (*timeField)(&e.At), &e.Act, &e.Subject, &e.Detail, &e.Actor, &e.By, &e.Member}
	}
	return list(t, fields, selectAudit+`WHERE id < ? ORDER BY id DESC LIMIT +?`, below, limit)
}
