package viewer

import (
	"path"
	"strings"

	"github.com/bout-arena/bout/internal/match/replay"
)

// PagesFolder is where, beside its replays, a report keeps some of them exported, so that its links
// work with no server. A served folder runs no script from disk, and shows the replay itself instead.
const PagesFolder = "worst-losses"

// ReplayOfPage returns the replay that a report's exported page shows. Both paths have slashes.
func ReplayOfPage(page string) (name string, ok bool) {
	base, isPage := strings.CutSuffix(path.Base(page), ".html")
	if !isPage || path.Base(path.Dir(page)) != PagesFolder {
		return "", false
	}
	return path.Join(path.Dir(page), "..", "replays", base+replay.Extension), true
}
