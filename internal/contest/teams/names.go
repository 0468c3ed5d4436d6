package teams

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/text/plain"
)

// lookalikes are the Cyrillic and Greek letters that pass for Latin ones, in one case or the other.
var lookalikes = strings.NewReplacer(
	"а", "a", "в", "b", "с", "c", "ԁ", "d", "е", "e", "һ", "h", "н", "h", "і", "i", "ј", "j", "к", "k", "м", "m", "о", "o", "р", "p",
	"ԛ", "q", "ѕ", "s", "т", "t", "ԝ", "w", "х", "x", "у", "y",
	"α", "a", "β", "b", "ε", "e", "η", "h", "ι", "i", "κ", "k", "μ", "m", "ν", "n", "ο", "o", "ρ", "p", "τ", "t", "χ", "x", "υ", "y", "ζ", "z",
	"ı", "i",
)

// runOfMarks also counts the marks that stand beside their letter. A Burmese syllable can have six in all.
var runOfMarks = regexp.MustCompile(`\pM{7}`)

// foldName is the same for names that differ only in case or Unicode form, or by letters that look alike.
func foldName(name string) string {
	return lookalikes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(name)))))
}

// checkName returns a name in the form that is kept. Its characters are safe in a file's name, in a
// path of a URL, on a command line and in a spreadsheet, and without a colon it is no house bot's.
func checkName(given string, houses []string) (string, error) {
	given = strings.TrimSpace(given)
	invalid := api.Errorf(api.ErrInvalid, "%.60q cannot be a team's name, which has 1 to %d letters, digits, hyphens, underscores and full stops, "+
		"starts with a letter or a digit, and has no space", given, api.MaxName)
	if len(given) > 16*api.MaxName {
		return "", invalid
	}
	name, err := precis.UsernameCasePreserved.String(given)
	if err != nil || name == "" || utf8.RuneCountInString(name) > api.MaxName {
		return "", invalid
	}
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune("-_.", r)) {
			return "", invalid
		}
	}
	if plain.Line(name) != name || runOfMarks.MatchString(name) {
		return "", api.Errorf(api.ErrInvalid, "that name would spill over its neighbours; choose one with at most %d marks on a letter, "+
			"and without outsize signs such as cuneiform", plain.MaxMarks)
	}
	for _, house := range houses {
		if bareLetters(name) == bareLetters(settings.HousePrefix+house) {
			return "", api.Errorf(api.ErrInvalid, "%q could pass for the house bot %s%s; choose another name", name, settings.HousePrefix, house)
		}
	}
	return name, nil
}

// bareLetters keeps only a name's Latin letters and digits, without their accents.
func bareLetters(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, norm.NFD.String(foldName(name)))
}
