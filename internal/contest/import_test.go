package contest_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func (f *fixture) importRoster(rows string, o api.ImportOptions) api.Import {
	return must(f.Teams.Import(bg, f.admin, strings.NewReader("team,member,email,tags\n"+rows), o))
}

// roster describes every team, with its tags and members.
func (f *fixture) roster() string {
	var teams []string
	for _, t := range must(f.Profiles.List(bg, f.admin)) {
		words := []string{fmt.Sprint(t.DisplayName, t.Tags)}
		for _, m := range t.Members {
			words = append(words, fmt.Sprintf("%s<%s>", m.Name, m.Email))
		}
		teams = append(teams, strings.Join(words, " "))
	}
	return strings.Join(teams, "; ")
}

func TestAnImportCanBeRunAgain(t *testing.T) {
	f := start(t, "")
	const rows = "O'Brien's Bots,Ann,ann@x.org,Novice\nC++ Enjoyers,Cat,,\no’brien’s  bots,Bob,,\"remote, novice\"\nO'Brien's Bots,Ann,ann@x.org,\n"
	const want = "C++ Enjoyers[] Cat<>; O'Brien's Bots[novice remote] Ann<ann@x.org> Bob<>"
	audited := func() int { return len(must(f.Auth.Audit(bg, f.admin, api.Page{})).Entries) }
	dry := f.importRoster(rows, api.ImportOptions{DryRun: true})
	equal(t, "after a dry run", fmt.Sprintf("%v %q %q %q %d", dry.Applied, dry.Members[0].Token, f.roster(), f.order(), audited()), `false "" "" "" 0`)

	first := f.importRoster(rows, api.ImportOptions{})
	equal(t, "the summary", first.Summary(), "Teams: 2 added, 0 updated, 0 unchanged. Members: 3 added, 0 updated, 0 unchanged.")
	equal(t, "the dry run's summary", dry.Summary(), first.Summary())
	equal(t, "the roster", f.roster(), want)
	equal(t, "the teams on the ladder", len(f.Ladder.Leaderboard().Standings), 2)

	again := f.importRoster(rows, api.ImportOptions{})
	equal(t, "the second run", fmt.Sprintf("%v %q %s %d", again.Changes(), again.Members[0].Token, f.roster(), audited()), `false "" `+want+" 1")

	// A name and an address are corrected, and an empty cell erases nothing.
	third := f.importRoster("O'Brien's Bots,Anne,ANN@x.org,\nO'Brien's Bots,Bob,bob@x.org,\nC++ Enjoyers,Dan,,open\n", api.ImportOptions{})
	equal(t, "the summary", third.Summary(), "Teams: 0 added, 1 updated, 1 unchanged. Members: 1 added, 2 updated, 0 unchanged.")
	f.importRoster("O'Brien's Bots,Bob,,\n", api.ImportOptions{})
	equal(t, "the roster", f.roster(), "C++ Enjoyers[open] Cat<> Dan<>; O'Brien's Bots[novice remote] Anne<ANN@x.org> Bob<bob@x.org>")
	for i, name := range []string{"Anne", "Cat", "Bob"} {
		who := f.login(first.Members[i].Token).Identity()
		equal(t, "whose token it is", who.DisplayName+"/"+who.Member, first.Members[i].Team+"/"+name)
	}

	renewed := f.importRoster("C++ Enjoyers,Cat,,\n", api.ImportOptions{NewTokens: true})
	equal(t, "whose the new token is", f.login(renewed.Members[0].Token).Identity().Member, "Cat")
	f.refused(errOf(f.Auth.Authenticate(bg, first.Members[1].Token)), api.ErrNotLoggedIn, "")
	f.login(third.Members[2].Token)
}

func TestAnImportRevokesTheLinkThatAnOldTokenCouldShow(t *testing.T) {
	f := start(t, "")
	f.importRoster("one,Ann,,\n", api.ImportOptions{})
	code := must(f.Teams.MakeLink(bg, f.admin, "one")).JoinCode
	f.importRoster("one,Ann,,\n", api.ImportOptions{})
	must(f.Teams.Invitation(bg, code))
	f.importRoster("one,Ann,,\n", api.ImportOptions{NewTokens: true})
	f.refused(errOf(f.Teams.Invitation(bg, code)), api.ErrNotFound, "revoked")
}

func TestAnImportKnowsATeamThatHasBeenRenamed(t *testing.T) {
	f := start(t, "")
	const rows = "C++ Enjoyers,Ann,,\nC# Enjoyers,Bob,bob@x.org,\nplain,Cat,,\n"
	f.importRoster(rows, api.ImportOptions{})
	for team, name := range map[string]string{"C++ Enjoyers": "First", "C# Enjoyers": "Second", "plain": "Third"} {
		must(f.Teams.Rename(bg, f.admin, team, name))
	}
	again := f.importRoster(rows, api.ImportOptions{})
	equal(t, "the second run", fmt.Sprint(again.Problems, again.Changes()), "[] false")

	// Others take the free name, and get neither the new member nor the old team's.
	f.found("C++ Enjoyers", "Eve", "")
	f.importRoster("C++ Enjoyers,Dan,,\n"+rows, api.ImportOptions{})
	f.importRoster("C++ Enjoyers,Eve,,\nC++ Enjoyers,Fay,,\n", api.ImportOptions{})
	equal(t, "the roster", f.roster(), "First[] Ann<> Dan<>; Second[] Bob<bob@x.org>; C++ Enjoyers[] Eve<> Fay<>; Third[] Cat<>")
}

func TestAnImportReportsEveryBadRowAndChangesNothing(t *testing.T) {
	f := start(t, "")
	f.importRoster("C++,Old,old@x.org,\n", api.ImportOptions{})
	before := f.roster()
	rows := []struct{ row, problem string }{
		{"Alpha,Ann,ann@x.org,novice", ""},
		{",Bob,,", "merged cell"},
		{"Beta,,,", "no member"},
		{"=cmd,Cat,,", "cannot be a team's name"},
		{"house:greedy,Cat,,", "house bot"},
		{"Beta,Dan,dan at x,", "not an e-mail address"},
		{"Beta,Eve,,a+b", "cannot be a tag"},
		{"Beta,Fay,,a b c d e f g h i j k", "at most 10 tags"},
		{"Beta,Gus,,novice,remote", "more cells"},
		{"Beta,#NAME?,,", "spreadsheet's error"},
		{"Alpha,ann,,", "line 2 has a member"},
		{"Alpha,Ann,other@x.org,", "line 2 has a member"},
		{"Alpha,Hal,ANN@x.org,", "line 2 has a member"},
		{"Beta,Ann,ann@x.org,", `also a member of "Alpha"`},
		{"Beta,Old,old@x.org,", `also a member of "C++"`},
		{"\u0410lpha,Ian,,", `taken for the team "Alpha"`},
		{"C,Joe,,", `taken for the team "C++"`},
		{"C++,Kim,,", ""},
		{"Beta,\"Lou\nMax\",,", "several lines"},
	}
	var file strings.Builder
	for _, r := range rows {
		file.WriteString(r.row + "\n")
	}
	result := f.importRoster(file.String(), api.ImportOptions{})
	for i, r := range rows {
		at := slices.IndexFunc(result.Problems, func(p api.RowProblem) bool { return p.Line == i+2 })
		if (at >= 0) != (r.problem != "") || at >= 0 && !strings.Contains(result.Problems[at].Message, r.problem) {
			t.Errorf("line %d, %s, should have the problem %q: %+v", i+2, r.row, r.problem, result.Problems)
		}
	}
	equal(t, "applied, and the members", fmt.Sprint(result.Applied, result.Members), "false []")
	equal(t, "the roster", f.roster(), before)
	equal(t, "a row's three faults", len(f.importRoster(",,x,+\n", api.ImportOptions{}).Problems), 3)
	f.refused(errOf(f.Teams.Import(bg, f.admin, strings.NewReader("team,member\n"), api.ImportOptions{})), api.ErrInvalid, "no rows")
	f.refused(errOf(f.Teams.Import(bg, f.admin, strings.NewReader(strings.Repeat(" ", api.MaxImportBytes+1)), api.ImportOptions{})), api.ErrTooLarge, "4 MiB")
}

// standings gives some columns of the export, row by row.
func (f *fixture) standings(tag string, columns ...string) string {
	var file strings.Builder
	f.ok(f.Teams.WriteStandings(bg, f.admin, api.StandingsQuery{Tag: tag}, &file))
	rows := must(csv.NewReader(strings.NewReader(file.String())).ReadAll())
	var lines []string
	for _, row := range rows[1:] {
		var cells []string
		for _, name := range columns {
			cells = append(cells, row[slices.Index(rows[0], name)])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " | ")
}

func TestDivisionsAndStandingsRankAmongTheirOwnTeams(t *testing.T) {
	f := start(t, "[ladder]\nhouse = [\"greedy\"]\n[[finals]]\ngames = 2\n")
	f.team("ann", 2)
	bob := f.team("bob", 1)
	f.team("cat", 0)
	f.importRoster("bob,=1+1,+b@x.org,novice\nbob,Bea,,\nNo Show,Dan,,novice\n", api.ImportOptions{})
	f.ok(f.Teams.Tag(bg, f.admin, "cat", api.Tagging{Add: []string{"Novice", "remote"}}))
	f.rest()
	division := func() (ranks string) {
		for _, s := range must(f.Ladder.Division("NOVICE")).Standings {
			ranks += fmt.Sprintf("%s %d/%d ", s.Name, s.Rank, s.OverallRank)
		}
		return ranks
	}
	equal(t, "the division", division(), "bob 1/3 cat 2/4 no-show 3/5 ")
	equal(t, "the standings", f.standings("", "rank", "team", "member", "email", "rankedBy", "note"),
		"1,ann,,,ladder, | 2,bob,'=1+1,'+b@x.org,ladder, | 2,bob,Bea,,ladder, | 3,cat,,,ladder, | ,No Show,Dan,,ladder,no entry")
	equal(t, "the division's standings", f.standings("novice", "rank", "shortName"), "1,bob | 1,bob | 2,cat | ,no-show")

	// A late version takes bob to the top of the ladder, but not of the finals.
	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	f.push(bob, takerBot(3, "bob"))
	f.rest()
	equal(t, "the warning", strings.HasPrefix(f.standings("novice", "version", "entry", "note"), "2,1,the ladder rates a late version"), true)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
	equal(t, "after the finals", f.standings("", "rank", "team", "rankedBy", "ladderRank"), "1,ann,finals,2 | 2,bob,finals,1 | 2,bob,finals,1 | 3,cat,finals,3 | ,No Show,finals,")
	must(f.Finals.Reveal(bg, f.admin, "", true))
	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	equal(t, "without ann", f.standings("", "rank", "team"), "1,bob | 1,bob | 2,cat | ,ann | ,No Show")

	f.ok(f.Teams.Tag(bg, f.admin, "bob", api.Tagging{Remove: []string{"novice"}}))
	equal(t, "the division without bob", strings.HasPrefix(division(), "cat 1/"), true)
	f.refused(f.Teams.Tag(bg, f.admin, "bob", api.Tagging{Remove: []string{"novice"}}), api.ErrConflict, "does not have")
	f.refused(f.Teams.Tag(bg, f.admin, "house:greedy", api.Tagging{Add: []string{"novice"}}), api.ErrInvalid, "house bot")
}
