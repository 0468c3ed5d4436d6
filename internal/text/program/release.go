package program

import (
	"fmt"
	"regexp"
	"runtime/debug"
)

// releaseTag leaves out pseudo-versions and builds of a changed tree.
var releaseTag = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[a-z]+\.?\d*)?$`)

// ReleaseURL returns the address of this very version's archive for a platform. It is "" for a build that
// was never released, and for an organiser's binary, whose games no release has.
func ReleaseURL(goos, goarch string) string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return releaseURL(info.Main, goos, goarch)
}

func releaseURL(main debug.Module, goos, goarch string) string {
	if main.Path != Module || !releaseTag.MatchString(main.Version) {
		return ""
	}
	extension := "tar.gz"
	if goos == "windows" {
		extension = "zip"
	}
	return fmt.Sprintf("https://%s/releases/download/%s/bout_%s_%s_%s.%s", Module, main.Version, main.Version[1:], goos, goarch, extension)
}
