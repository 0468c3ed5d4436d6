package contest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the longest that a team's name can be, in characters.
const MaxName = 32

// lookalikes are the Cyrillic and Greek lower-case letters that pass for Latin ones.
var lookalikes = strings.NewReplacer(
	"а", "a", "с", "c", "ԁ", "d", "е", "e", "һ", "h", "і", "i", "ј", "j", "о", "o", "р", "p", "ԛ", "q", "ѕ", "s", "ԝ", "w", "х", "x", "у", "y",
	"ο", "o", "ν", "v", "ı", "i",
)

// foldName is the same for names that differ only in case or Unicode form, or by letters that look alike.
func foldName(name string) string {
	return lookalikes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(name)))))
}

// checkName returns a name in the form that is kept. Its characters are safe in a file's name, in a
// path of a URL, on a command line and in a spreadsheet, and without a colon it is no house bot's.
func checkName(given string) (string, error) {
	given = strings.TrimSpace(given)
	invalid := refuse(ErrInvalid, "%.60q cannot be a team's name, which has 1 to %d letters, digits, hyphens, underscores and full stops, "+
		"starts with a letter or a digit, and has no space", given, MaxName)
	if len(given) > 16*MaxName {
		return "", invalid
	}
	name, err := precis.UsernameCasePreserved.String(given)
	if err != nil || name == "" || utf8.RuneCountInString(name) > MaxName {
		return "", invalid
	}
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune("-_.", r)) {
			return "", invalid
		}
	}
	// U+A4FD and its like are letters, and look like a colon.
	if strings.ContainsAny(name, "ːˑꓽःઃ") && strings.HasPrefix(foldName(name), "house") {
		return "", refuse(ErrInvalid, "%q could pass for a house bot; choose another name", name)
	}
	return name, nil
}
