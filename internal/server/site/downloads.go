package site

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/text/program"
)

// starterFolder is the folder in a starter's archive, which the front page's commands name.
const starterFolder = "mybot"

// link leads to a file or a page.
type link struct{ Title, URL string }

// platform is one that releases are built for.
type platform struct{ goos, goarch, title string }

var platforms = []platform{
	{"windows", "amd64", "Windows"},
	{"darwin", "arm64", "macOS, Apple silicon"},
	{"darwin", "amd64", "macOS, Intel"},
	{"linux", "amd64", "Linux"},
	{"linux", "arm64", "Linux on ARM"},
	{"windows", "arm64", "Windows on ARM"},
}

var platformSynonyms = strings.NewReplacer("macos", "darwin", "x86_64", "amd64", "x86-64", "amd64", "x64", "amd64", "aarch64", "arm64")

// names reports whether a file's name says that it is for the platform.
func (p platform) names(file string) bool {
	name := platformSynonyms.Replace(strings.ToLower(path.Base(file)))
	return strings.Contains(name, p.goos) && strings.Contains(name, p.goarch)
}

// programs offers for each platform the server's own copy, the organiser's file or else the release, and
// then the organiser's other files. whole means that no platform is left out.
func (s *site) programs() (offered []link, whole bool) {
	files := s.Contest.Programs()
	address := func(file string) string { return "/download/program/" + url.PathEscape(path.Base(file)) }
	for _, p := range platforms {
		to := program.ReleaseURL(p.goos, p.goarch)
		if at := slices.IndexFunc(files, p.names); at >= 0 {
			to = address(files[at])
			files = slices.Delete(files, at, at+1)
		} else if p.goos == runtime.GOOS && p.goarch == runtime.GOARCH {
			to = "/download/bout"
		}
		if to != "" {
			offered = append(offered, link{p.title, to})
		}
	}
	whole = len(offered) == len(platforms)
	for _, file := range files {
		offered = append(offered, link{path.Base(file), address(file)})
	}
	return offered, whole
}

func serverPlatform() string {
	at := slices.IndexFunc(platforms, func(p platform) bool { return p.goos == runtime.GOOS && p.goarch == runtime.GOARCH })
	if at < 0 {
		return runtime.GOOS + " on " + runtime.GOARCH
	}
	return platforms[at].title
}

func starterLinks() (links []link) {
	for _, language := range starters.Languages() {
		links = append(links, link{starters.Title(language), "/download/starter/" + language + ".zip"})
	}
	return links
}

// binary gives out the program that is running, which plays as the server does.
func (s *site) binary(v *visit) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	name := program.Name()
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return v.serveFile(self, func() { v.attach(name) })
}

func (s *site) otherProgram(v *visit) error {
	file, err := s.listed(s.Contest.Programs(), v.PathValue("name"))
	if err != nil {
		return err
	}
	return v.serveFile(file, func() { v.attach(v.PathValue("name")) })
}

// listed returns the path of one of the data folder's files, by its base name. No other can be reached.
func (s *site) listed(files []string, name string) (string, error) {
	at := slices.IndexFunc(files, func(file string) bool { return path.Base(file) == name })
	if at < 0 {
		return "", errNoPage
	}
	return s.inDataFolder(files[at]), nil
}

func (s *site) inDataFolder(name string) string {
	return filepath.Join(s.Contest.Dir(), filepath.FromSlash(name))
}

func (s *site) starter(v *visit) error {
	language, isZip := strings.CutSuffix(v.PathValue("name"), ".zip")
	if !isZip {
		return errNoPage
	}
	starter, err := starters.New(s.Contest.Game(), language)
	if errors.Is(err, starters.ErrLanguage) {
		return refusal(api.ErrNotFound, err.Error())
	}
	var packed bytes.Buffer
	if err == nil {
		err = starter.Zip(&packed, starterFolder)
	}
	if err != nil {
		return err
	}
	v.attach(s.Contest.Game().Name + "-" + starter.Language + ".zip")
	v.w.Header().Set("Content-Type", "application/zip")
	http.ServeContent(v.w, v.Request, "", time.Time{}, bytes.NewReader(packed.Bytes()))
	return nil
}

// serveFile calls setHeaders once the file is open, so that an error page has none of them.
func (v *visit) serveFile(name string, setHeaders func()) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	setHeaders()
	http.ServeContent(v.w, v.Request, name, info.ModTime(), file)
	return nil
}

func (v *visit) attach(name string) {
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func (v *visit) download(d *datadir.Download) {
	defer d.Close()
	v.attach(d.Name)
	if _, err := io.Copy(v.w, d); err != nil {
		panic(http.ErrAbortHandler) // Otherwise half a file would pass for a whole one.
	}
}
