package api

const (
	// DefaultSiteReplays is how many replays a static copy of the site has, unless the organiser says.
	DefaultSiteReplays = 1000
	// SiteReplays is their folder within it.
	SiteReplays = "matches"
)

// ExportedSite describes a static copy of the site.
type ExportedSite struct {
	Dir     string `json:"dir"`
	Files   int    `json:"files"`
	Replays int    `json:"replays"`
	Bytes   int64  `json:"bytes"`
}
