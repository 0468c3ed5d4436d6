package teams

import (
	"cmp"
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

// lookalikes are the Cyrillic and Greek letters that pass for Latin ones, in one case or the other, and the signs
// that pass for letters or for each other.
var lookalikes = strings.NewReplacer(
	"а", "a", "в", "b", "с", "c", "ԁ", "d", "е", "e", "һ", "h", "н", "h", "і", "i", "ј", "j", "к", "k", "м", "m", "о", "o", "р", "p",
	"ԛ", "q", "ѕ", "s", "т", "t", "ԝ", "w", "х", "x", "у", "y",
	"α", "a", "β", "b", "ε", "e", "η", "h", "ι", "i", "κ", "k", "μ", "m", "ν", "n", "ο", "o", "ρ", "p", "τ", "t", "χ", "x", "υ", "y", "ζ", "z",
	"ı", "i",
	// Signs. Adding a letter or a digit would change the folded names that are stored.
	"‘", "'", "’", "'", "‛", "'", "′", "'", "`", "'", "“", `"`, "”", `"`, "‐", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "⁄", "/", "∕", "/",
	"|", "l", "∣", "l", "×", "x", "∪", "u", "∨", "v", "⊤", "t", "⍺", "a", "⍴", "p", "℮", "e", "○", "o", "◯", "o", "\ufe0f", "",
)

// runOfMarks also counts the marks that stand beside their letter. A Burmese syllable can have six in all.
var runOfMarks = regexp.MustCompile(`\pM{7}`)

// foldName is the same for names that differ only in case, spacing or Unicode form, or by letters that look alike.
func foldName(name string) string {
	return lookalikes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " ")))))
}

// seatSuffix is how a match tells two seats of one team apart.
var seatSuffix = regexp.MustCompile(`\S#\d+$`)

var markupTag = regexp.MustCompile(`<[A-Za-z/!?]`)

// checkName returns a display name in the form that is kept. It cannot pass for a flag, a spreadsheet's
// formula or a house bot, and all of it can be seen.
func checkName(given string, houses []string) (string, error) {
	// Keyboards put a variation selector, which is invisible, after some emoji.
	given = strings.ReplaceAll(strings.TrimSpace(given), "\ufe0f", "")
	invalid := func(rule string, args ...any) error {
		return api.Errorf(api.ErrInvalid, "%.60q cannot be a team's name, which "+rule, append([]any{given}, args...)...)
	}
	if given == "" || len(given) > 16*api.MaxName {
		return "", invalid("has 1 to %d characters", api.MaxName)
	}
	name, err := precis.Nickname.String(given)
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case err != nil || strings.ContainsAny(name, "\ufffc\ufffd\u2800\U0001d159"):
		return "", invalid("has no control character, and none that is invisible or damaged")
	case utf8.RuneCountInString(name) > api.MaxName:
		return "", invalid("has 1 to %d characters", api.MaxName)
	case !strings.ContainsFunc(name, isAlphanumeric):
		return "", invalid("has a letter or a digit")
	case plain.Cell(name) != name || unicode.IsMark(first):
		return "", invalid("does not start with -, +, =, @ or an accent")
	case markupTag.MatchString(name):
		return "", invalid("has nothing like an HTML tag, since it is pasted into others' pages too")
	case seatSuffix.MatchString(name):
		return "", invalid("needs a space before a # and a number at its end")
	case plain.Line(name) != name || runOfMarks.MatchString(name):
		return "", api.Errorf(api.ErrInvalid, "that name would spill over its neighbours; choose one with at most %d marks on a letter, "+
			"and without outsize signs such as cuneiform", plain.MaxMarks)
	}
	if house := passesForHouse(name, houses); house != "" {
		return "", api.Errorf(api.ErrInvalid, "%q could pass for the house bot %s; choose another name", name, house)
	}
	return name, nil
}

// passesForHouse returns the house bot that a name could be taken for, or "".
func passesForHouse(name string, houses []string) string {
	for _, house := range houses {
		if bareLetters(name) == bareLetters(settings.HousePrefix+house) {
			return settings.HousePrefix + house
		}
	}
	if folded := foldName(name); strings.HasPrefix(folded, settings.HousePrefix) {
		return folded
	}
	return ""
}

// isShortName reports whether a name is safe in a file's name, in a path of a URL, on a command line and in a spreadsheet.
func isShortName(name string) bool {
	for i, r := range name {
		if !isAlphanumeric(r) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune("-_.", r)) {
			return false
		}
	}
	kept, err := precis.UsernameCasePreserved.String(name)
	return err == nil && kept == name
}

var (
	latinAccents = regexp.MustCompile(`(\p{Latin})\pM+`)
	shortWords   = regexp.MustCompile(`[\pL\p{Nd}][\pL\p{Nd}\pM]*`)
	apostrophes  = strings.NewReplacer("'", "", "’", "")
)

// shortName returns a display name that can serve as it is, and otherwise its words in lower case, joined by hyphens.
func shortName(display string) string {
	if isShortName(display) {
		return display
	}
	bare := norm.NFC.String(latinAccents.ReplaceAllString(norm.NFD.String(strings.ToLower(apostrophes.Replace(display))), "$1"))
	short := ""
	for _, word := range shortWords.FindAllString(bare, -1) {
		// A word is left out if, say, it runs in the other direction.
		if longer := truncate(strings.TrimPrefix(short+"-"+word, "-"), api.MaxName); isShortName(longer) {
			short = longer
		}
	}
	return cmp.Or(short, "team")
}

// truncate cuts a short name to n characters.
func truncate(name string, n int) string {
	runes := []rune(name)
	return strings.TrimRight(string(runes[:min(n, len(runes))]), "-")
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
