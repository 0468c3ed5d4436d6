package mirror

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

var (
	wantedPath = regexp.MustCompile(`^/(|rules|leaderboard|finals|announcements|logo|(teams|pages)/[^/]+|assets/.+)$`)
	watchPath  = regexp.MustCompile(`^/matches/(\d+)$`)
)

// wanted says what is worth a copy. Of the countless lists of matches, those are the latest and the tournaments'.
func wanted(address *url.URL) bool {
	if query := address.Query(); address.Path == "/matches" {
		query.Del("cursor")
		return len(query) == 0 || listsFinals(address)
	}
	return wantedPath.MatchString(address.Path)
}

func listsFinals(address *url.URL) bool {
	query := address.Query()
	return query.Get("kind") == string(api.FinalMatch) || query.Has("tournament")
}

// key is the same for every spelling of an address.
func key(address *url.URL) string {
	return strings.TrimSuffix(address.Path+"?"+address.Query().Encode(), "?")
}

var extensions = map[string]string{
	"text/html": ".html", "text/css": ".css", "text/javascript": ".js",
	"image/svg+xml": ".svg", "image/png": ".png", "image/webp": ".webp", "image/jpeg": ".jpg", "image/gif": ".gif",
}

var (
	unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)
	deviceName   = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
	resultPath   = regexp.MustCompile(`^/matches/(\d+)/result$`)
)

// fileName gives an address a file that is its own on every system, and needs no escaping in a link.
func fileName(address *url.URL, mediaType string) string {
	const maxLength = 60
	extension := extensions[mediaType]
	if id := resultPath.FindStringSubmatch(address.Path); id != nil {
		return api.SiteReplays + "/" + id[1] + "-result" + extension
	}
	folder, name := "", cmp.Or(strings.TrimPrefix(key(address), "/"), "index")
	if first, _, nested := strings.Cut(address.Path[1:], "/"); nested {
		folder, name = first, strings.TrimSuffix(path.Base(address.Path), extension)
	}
	safe := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if safe != name || len(safe) > maxLength || deviceName.MatchString(safe) || folder != "" && address.RawQuery != "" {
		// No name that is safe as it stands has two hyphens in a row.
		safe = fmt.Sprintf("%.*s--%.4x", maxLength, cmp.Or(safe, "page"), sha256.Sum256([]byte(key(address))))
	}
	return path.Join(folder, safe+extension)
}
