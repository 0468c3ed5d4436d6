package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio/sheet"
)

// maxImportedMembers bounds a team, whose size in the settings does not bind the organiser.
const maxImportedMembers = 100

var rosterColumns = []sheet.Column{
	{Name: "team", Aliases: []string{"teamname"}},
	{Name: "member", Aliases: []string{"membername", "teammember", "name", "fullname"}},
	{Name: "email", Aliases: []string{"emailaddress", "memberemail", "mail"}, Optional: true},
	{Name: "tags", Aliases: []string{"tag"}, Optional: true},
}

var errNotApplied = errors.New("the import is rolled back")

// Import adds the teams, members and tags of a roster, which is a CSV file with a row for each member.
// It removes nothing, and changes nothing if any row is bad: that is no error, but in the result's Problems.
func (s *Service) Import(ctx context.Context, who auth.Caller, file io.Reader, o api.ImportOptions) (api.Import, error) {
	if err := who.RequireAdmin(); err != nil {
		return api.Import{}, err
	}
	table, err := readRoster(file)
	if err != nil {
		return api.Import{}, err
	}
	var result api.Import
	// A dry run does the same work and rolls it back, so the two cannot disagree.
	err = auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		if result = s.newImporter(tx, o).run(table); o.DryRun || len(result.Problems) > 0 {
			return errNotApplied
		}
		s.ladder.TeamsChanged(tx)
		return nil
	})
	if result.Applied = err == nil; !result.Applied && !errors.Is(err, errNotApplied) {
		return api.Import{}, err
	}
	return result, nil
}

func readRoster(file io.Reader) (*sheet.Table, error) {
	data, err := io.ReadAll(io.LimitReader(file, api.MaxImportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > api.MaxImportBytes {
		return nil, api.Errorf(api.ErrTooLarge, "the file is larger than %d MiB; leave out the columns that are not needed", api.MaxImportBytes>>20)
	}
	table, err := sheet.Read(data, rosterColumns...)
	switch {
	case err != nil:
		return nil, api.Errorf(api.ErrInvalid, "%v", err)
	case len(table.Rows) == 0:
		return nil, api.Errorf(api.ErrInvalid, "the file has a header, but no rows; add one for each member")
	}
	return table, nil
}

// importer applies a roster's rows in turn.
type importer struct {
	*Service
	tx      *store.Tx
	options api.ImportOptions
	result  api.Import
	// listed has each team's place in result.Teams, and rows each member's row, by their ids.
	listed map[int64]int
	rows   map[int64]api.ImportedMember
	// teamByEmail has the team of each e-mail address in the contest, in lower case.
	teamByEmail map[string]store.Team
	// renamed has the ids of the teams that the file lists under a former name, by that name's spelling.
	renamed map[string]int64
}

func (s *Service) newImporter(tx *store.Tx, o api.ImportOptions) *importer {
	im := &importer{Service: s, tx: tx, options: o, listed: map[int64]int{}, rows: map[int64]api.ImportedMember{}, teamByEmail: map[string]store.Team{}}
	for _, t := range tx.Teams() {
		for _, m := range tx.Members(t.ID) {
			im.teamByEmail[strings.ToLower(m.Email)] = t
		}
	}
	return im
}

// spreadsheetError is what a spreadsheet saves for a cell that it took for a formula, or that a formula failed at.
var spreadsheetError = regexp.MustCompile(`^#(N/A|(NAME|REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)[?!])$`)

func (im *importer) run(table *sheet.Table) api.Import {
	problems := []api.RowProblem{}
	im.renamed = findRenamed(im.tx, table)
	for _, row := range table.Rows {
		for _, err := range im.importRow(table, row) {
			if err != nil {
				problems = append(problems, api.RowProblem{Line: row.Line, Message: err.Error()})
			}
		}
	}
	for team, i := range im.listed {
		im.result.Teams[i].Unlisted = len(slices.DeleteFunc(im.tx.Members(team), func(m store.Member) bool { return im.rows[m.ID].Line != 0 }))
	}
	if len(problems) > 0 {
		im.result.Teams, im.result.Members = []api.ImportedTeam{}, []api.ImportedMember{}
	}
	im.result.Problems, im.result.IgnoredColumns = problems, table.OtherColumns()
	if im.result.Changes() {
		im.tx.Audit("import", "", im.result.Summary())
	}
	return im.result
}

// importRow returns all of a row's faults, so that the file has to be corrected only once.
func (im *importer) importRow(table *sheet.Table, row sheet.Row) []error {
	if row.Problem != "" {
		return []error{errors.New(row.Problem)}
	}
	for _, c := range rosterColumns {
		if cell := table.Cell(row, c.Name); spreadsheetError.MatchString(cell) {
			return []error{fmt.Errorf("%q is %s, which is a spreadsheet's error; type the text in again", c.Name, cell)}
		}
	}
	t, teamErr := im.team(table.Cell(row, "team"))
	tags, tagsErr := addTags(t.Tags, table.Cell(row, "tags"))
	if teamErr == nil && tagsErr == nil && !slices.Equal(tags, t.Tags) {
		im.tx.SetTags(t.ID, tags)
		im.touch(t).Tags = tags
	}
	person, personErr := CheckPerson(api.Person{Member: table.Cell(row, "member"), Email: table.Cell(row, "email")})
	switch {
	case table.Cell(row, "member") == "":
		personErr = errors.New("it has no member; give each member a row, with a name")
	case strings.Contains(table.Cell(row, "member"), "\n"):
		personErr = errors.New("the member's cell has several lines; give each member a row")
	case teamErr == nil && personErr == nil:
		personErr = im.member(row.Line, t, person)
	}
	return []error{teamErr, personErr, tagsErr}
}

// curlyQuotes are what a spreadsheet may make of straight ones.
var curlyQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "\ufe0f", "")

// spelling, unlike foldName, tells apart letters that only look alike.
func spelling(name string) string {
	return curlyQuotes.Replace(cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " "))))
}

// team finds or makes a row's team. A name that merely clashes with another is refused, as it would give
// a stranger that team's source.
func (im *importer) team(name string) (t store.Team, err error) {
	if name == "" {
		return t, errors.New("it has no team; repeat the name on each row, since a merged cell is saved only on its first")
	}
	t, found := Lookup(im.tx, name)
	change := api.Unchanged
	switch id, renamed := im.renamed[spelling(name)]; {
	case renamed:
		t = im.tx.Team(id)
	case found && t.House == "" && spelling(name) != spelling(t.DisplayName):
		return store.Team{}, fmt.Errorf("%.60q could be taken for the team %q; write that name if it is the same team, and else choose another", name, t.DisplayName)
	case !found || t.House != "" || t.Removed:
		if t, err = im.add(im.tx, name); err != nil {
			return t, err
		}
		change = api.Added
	}
	if _, listed := im.listed[t.ID]; !listed {
		im.listed[t.ID] = len(im.result.Teams)
		im.result.Teams = append(im.result.Teams, api.ImportedTeam{Team: t.DisplayName, Tags: append([]string{}, t.Tags...), Change: change})
	}
	return t, nil
}

// touch marks a team as changed, and returns its line of the result.
func (im *importer) touch(t store.Team) *api.ImportedTeam {
	line := &im.result.Teams[im.listed[t.ID]]
	if line.Change == api.Unchanged {
		line.Change = api.Updated
	}
	return line
}

// findMember goes by the e-mail address and then by the name, so that either can be corrected.
func findMember(members []store.Member, p api.Person) (m store.Member, found bool) {
	i := slices.IndexFunc(members, func(m store.Member) bool { return p.Email != "" && strings.EqualFold(m.Email, p.Email) })
	if i < 0 {
		i = slices.IndexFunc(members, func(m store.Member) bool { return spelling(m.Name) == spelling(p.Member) })
	}
	if i < 0 {
		return m, false
	}
	return members[i], true
}

func (im *importer) member(line int, t store.Team, p api.Person) (err error) {
	members, email := im.tx.Members(t.ID), strings.ToLower(p.Email)
	m, found := findMember(members, p)
	row := api.ImportedMember{Line: line, Team: t.DisplayName, Member: p.Member, Change: api.Unchanged}
	earlier, repeated := im.rows[m.ID]
	switch other, taken := im.teamByEmail[email]; {
	case repeated && email != "" && strings.EqualFold(m.Email, email) && spelling(m.Name) == spelling(p.Member):
		return nil // A form that was sent twice.
	case repeated:
		return fmt.Errorf("line %d has a member of %q with the same name or e-mail address; delete one row, or tell the two apart", earlier.Line, t.DisplayName)
	case taken && email != "" && other.ID != t.ID && !strings.EqualFold(m.Email, email):
		return fmt.Errorf("%s is also a member of %q; keep the person in one team, or leave the address out", p.Email, other.DisplayName)
	case !found && len(members) >= maxImportedMembers:
		return fmt.Errorf("%q has %d members, which is the most", t.DisplayName, maxImportedMembers)
	case !found:
		if m, row.Token, err = AddMember(im.tx, t, p); err != nil {
			return err
		}
		row.Change = api.Added
		if im.touch(t).Change == api.Updated {
			im.tx.AuditMember("import-member", t, m)
		}
	case m.Name != p.Member || m.Email != cmp.Or(p.Email, m.Email):
		im.tx.SetMemberDetails(m.ID, p.Member, cmp.Or(p.Email, m.Email))
		row.Change = api.Updated
	}
	if found && im.options.NewTokens {
		row.Token, row.Change = replaceToken(im.tx, t, m), api.Updated
	}
	if im.options.DryRun {
		row.Token = ""
	}
	im.rows[m.ID], im.teamByEmail[email] = row, t
	im.result.Members = append(im.result.Members, row)
	return nil
}
