package sheet_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/bout-arena/bout/internal/fileio/sheet"
)

var columns = []sheet.Column{{Name: "team", Aliases: []string{"teamname"}}, {Name: "member", Aliases: []string{"name"}}, {Name: "email", Optional: true}}

func utf16(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

// describe gives each row's line and cells, or its problem, or else the error.
func describe(file string) string {
	t, err := sheet.Read([]byte(file), columns...)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, r := range t.Rows {
		if r.Problem != "" {
			rows = append(rows, fmt.Sprint(r.Line, ": ", r.Problem))
		} else {
			rows = append(rows, fmt.Sprintf("%d[%s|%s|%s]", r.Line, t.Cell(r, "team"), t.Cell(r, "member"), t.Cell(r, "email")))
		}
	}
	return strings.Join(rows, " ")
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const tabs, both = "team\tmember\temail\r\nA, B\tZoë\t\r\nC\tBob\tb@x\r\n", "2[A, B|Zoë|] 3[C|Bob|b@x]"
	for name, c := range map[string]struct{ file, want string }{
		"clean":               {"team,member,email\n\"A, B\",Zoë,\nC,Bob,b@x\n", both},
		"a mark and CRLF":     {"\ufeff\"team\",member,email\r\n\"A, B\",Zoë,\r\nC,Bob,b@x", both},
		"CR and semicolons":   {"team;member;email\rA, B;Zoë\rC;Bob;b@x\r", both},
		"UTF-16":              {utf16(tabs, unicode.LittleEndian, unicode.UseBOM), both},
		"UTF-16, big-endian":  {utf16(tabs, unicode.BigEndian, unicode.UseBOM), both},
		"other headings":      {"No., E-Mail ,NAME,Team name,,\n1,,Zoë\u00a0, \"A, B\",,\n2,b@x,Bob,C,,\n", both},
		"a name and an alias": {"name,member,team\nx,Bob,C\n", "2[C|Bob|]"},
		"an empty first cell": {"email\tteam\tmember\n\tC\tBob\n", "2[C|Bob|]"},
		"sep":                 {"sep=;\r\nteam;member\r\nC;Bob\r\n", "3[C|Bob|]"},
		"titles and blanks":   {"Team,\n\nteam,member\n,\n \nC,Bob\nTeam,Member\nD,Cat\n", "6[C|Bob|] 8[D|Cat|]"},
		"a cell of two lines": {"team,note,member\nC,\"a\nb\",Bob\nD,,Cat\n", "2[C|Bob|] 4[D|Cat|]"},
		"a nickname":          {"team,member\n\nC,Rob \"Bob\" Li\nD,Cat\n", `3[C|Rob "Bob" Li|] 4[D|Cat|]`},
	} {
		if got := describe(c.file); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"":                                  "the file is empty",
		"PK\x03\x04":                        "workbook",
		"team,member\nA,Ann\nB,Zo\xeb\n":    "line 3 is not UTF-8: its encoding may be Windows-1252",
		"A,Ann\n":                           `line 1 has no column named "team" or "member"`,
		"Title\nteam;student\n":             `line 2 has no column named "member";`,
		"team,member,Team\n":                `two columns for "team"`,
		"team,member\nA,Li, Ann\nB,Bob\n":   "2: it has more cells than the header",
		"team,member,x\nA,Ann,\"y\nB,Bob\n": "2: a quotation mark is not closed",
		utf16("team,member", unicode.LittleEndian, unicode.IgnoreBOM): "UTF-16 without a byte-order mark",
		"team,member\n" + strings.Repeat("a,b\n", 20_001):             "20000 rows",
	} {
		if got := describe(file); !strings.Contains(got, want) {
			t.Errorf("%.60q gave %.200q, want %q", file, got, want)
		}
	}
}

func TestTextIsNoFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@a": "'@a", " -1": "' -1", "a;=1": "a;'=1", `a;"+1`: `a;'"+1`, "C++; Go": "C++; Go", "O'Brien": "O'Brien",
	} {
		if got := sheet.Text(text); got != want || sheet.Text(got) != got {
			t.Errorf("Text(%q) = %q, want %q, and the same again", text, got, want)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	cell := rapid.StringMatching(`[aé"=,;]([aé "=,;\t\n]{0,4}[aé"=,;])?`)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOf(rapid.SliceOfN(cell, 2, 2)).Draw(t, "rows")
		var file bytes.Buffer
		if err := sheet.Write(&file, append([][]string{{"team", "member"}}, rows...)); err != nil {
			t.Fatal(err)
		}
		if text := file.String(); strings.HasPrefix(text, "\ufeff") != strings.Contains(text, "é") {
			t.Fatalf("%q should have a byte-order mark just if it is not ASCII", text)
		}
		table, err := sheet.Read(file.Bytes(), columns...)
		if err != nil || !slices.EqualFunc(table.Rows, rows, func(r sheet.Row, cells []string) bool { return slices.Equal(r.Cells, cells) }) {
			t.Fatalf("%q was read as %+v, %v", file.String(), table, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("sep=;\nteam;member\n\"a\nb\";c\"d\n\"e")
	f.Add("\xff\xfet\x00")
	f.Fuzz(func(t *testing.T, file string) {
		table, err := sheet.Read([]byte(file), columns...)
		if err != nil {
			return
		}
		line := 1
		for _, r := range table.Rows {
			if len(r.Cells) != len(table.Header) || r.Line <= line {
				t.Fatalf("after line %d, under %q: %+v", line, table.Header, r)
			}
			line = r.Line
		}
	})
}
