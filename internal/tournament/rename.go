package tournament

import (
	"net/url"
	"slices"
	"strings"
)

// RenameInID returns the ID that a match has once a bot has another name. Results that are renamed alike
// still fit their tournament. In a league, only the seats of left-over matches that are yet to be played may differ.
func RenameInID(id, old, name string) string {
	parts := SplitID(id)
	if len(parts) < 3 {
		return id
	}
	names := parts[1 : len(parts)-1]
	if i := slices.Index(names, old); i >= 0 {
		names[i] = name
	}
	slices.Sort(names)
	for i := range names {
		names[i] = url.PathEscape(names[i])
	}
	return strings.Join(parts, "/")
}
