package api

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxTags is how many tags a team can have.
const MaxTags = 10

// tagPattern is compiled at its first use, as it would be a fifth of what every command allocates before main.
var tagPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL\p{Nd}]\pM{0,3}([\pL\p{Nd}._-]\pM{0,3})*$`)
})

// CleanTag returns a tag in the form that is kept, which is lower case.
func CleanTag(given string) (string, error) {
	tag := norm.NFC.String(strings.ToLower(strings.TrimSpace(given)))
	if utf8.RuneCountInString(tag) > MaxName || !tagPattern().MatchString(tag) {
		return "", Errorf(ErrInvalid, "%.60q cannot be a tag, which is one word of 1 to %d letters, digits, hyphens, underscores and full stops, such as first-year",
			given, MaxName)
	}
	return tag, nil
}
