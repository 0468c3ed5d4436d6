package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
)

const (
	// MaxErrors is how many rejections of one step are spelt out.
	MaxErrors = 100
	// maxKinds bounds a tally, since some reasons quote the bot.
	maxKinds = 48
	// maxCommonErrors is how many kinds a result lists.
	maxCommonErrors = 3
)

// AppendErrors formats rejections as a bot is sent them.
func AppendErrors(dst []string, rejections []game.Rejection) []string {
	for _, r := range rejections[:min(len(rejections), MaxErrors)] {
		dst = append(dst, r.String())
	}
	if more := len(rejections) - MaxErrors; more > 0 {
		dst = append(dst, fmt.Sprintf("and %d more", more))
	}
	return dst
}

// tally counts a seat's rejections by kind.
type tally struct {
	total int
	kinds []kind
}

type kind struct {
	field, reason string
	count         int
}

func (t *tally) add(rejections []game.Rejection) {
	t.total += len(rejections)
	for _, r := range rejections {
		i := slices.IndexFunc(t.kinds, func(k kind) bool { return k.reason == r.Reason && k.field == r.Field })
		if i >= 0 {
			t.kinds[i].count++
		} else if len(t.kinds) < maxKinds {
			t.kinds = append(t.kinds, kind{field: r.Field, reason: r.Reason, count: 1})
		}
	}
}

func (t *tally) common() []ErrorCount {
	slices.SortStableFunc(t.kinds, func(a, b kind) int { return cmp.Compare(b.count, a.count) })
	var counts []ErrorCount
	for _, k := range t.kinds[:min(len(t.kinds), maxCommonErrors)] {
		counts = append(counts, ErrorCount{game.Rejection{Field: k.field, Index: game.Whole, Reason: k.reason}.String(), k.count})
	}
	return counts
}
