package plain

import (
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"
)

// ShellWord quotes an argument for the user's shell, if it needs it.
func ShellWord(word string) string { return shellWord(word, runtime.GOOS == "windows") }

func shellWord(word string, windows bool) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:./"
	alsoHarmless := ",@"
	if windows {
		alsoHarmless = `\`
	}
	switch {
	// zsh expands a leading =.
	case word != "" && word[0] != '=' && strings.Trim(word, harmless+alsoHarmless) == "":
		return word
	case windows:
		return `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
	case utf8.ValidString(word) && !strings.ContainsFunc(word, IsControl):
		// Single quotes serve every shell, and leave no ! for its history to expand.
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	quoted := []byte("$'")
	for _, c := range []byte(word) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + "'"
}
