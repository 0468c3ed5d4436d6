package bot

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// usualMains are the names that people give a main file, likeliest first.
var usualMains = []string{"bot", "mybot", "main", "__main__", "index"}

// likeliest picks a bot's main file, or returns "" if none stands out.
func likeliest(entries []string) string {
	if len(entries) == 0 {
		return ""
	}
	depth := func(name string) int { return strings.Count(name, "/") }
	top := depth(slices.MinFunc(entries, func(a, b string) int { return depth(a) - depth(b) }))
	entries = slices.DeleteFunc(slices.Clone(entries), func(name string) bool { return depth(name) > top })
	if len(entries) == 1 {
		return entries[0]
	}
	for _, usual := range usualMains {
		named := slices.DeleteFunc(slices.Clone(entries), func(name string) bool { return !strings.EqualFold(stem(path.Base(name)), usual) })
		if len(named) == 1 {
			return named[0]
		} else if len(named) > 1 {
			break
		}
	}
	return ""
}

// listed shows the first few of some names.
func listed(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "nothing"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
