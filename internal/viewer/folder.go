package viewer

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
)

// reportName is the page that a tournament writes into its folder.
const reportName = "report.html"

// Folder is a site that gives out the replays and tournament reports under a folder, and nothing else.
type Folder struct {
	http.Handler
	viewer *Viewer
	dir    string
	root   *os.Root
	index  index
	// watched holds the identities of the replays that an audience has seen to the end.
	watched sync.Map
}

// Folder returns the site of a folder. The caller must Close it.
func (v *Viewer) Folder(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fileio.Unreadable(dir, err)
	}
	f := &Folder{viewer: v, dir: dir, root: root}
	f.Handler = withPost(v.site("/", f.serve), f.noteWatched)
	return f, nil
}

// Close releases the folder.
func (f *Folder) Close() { _ = f.root.Close() }

func (f *Folder) serve(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	top := "./" + strings.Repeat("../", strings.Count(name, "/"))
	if exported, ok := ReplayOfPage(name); ok && f.check(exported) == nil {
		http.Redirect(w, r, (&url.URL{Path: "/" + exported}).EscapedPath(), http.StatusFound)
		return
	}
	switch {
	case f.viewer.Projector && path.Base(name) == reportName:
		http.Redirect(w, r, top, http.StatusFound)
	case name == "" && !f.viewer.Projector && !r.URL.Query().Has("list") && f.check(reportName) == nil:
		f.serveReport(w, r, reportName, top)
	case name == "":
		title, _ := filepath.Abs(f.dir)
		found := f.list()
		f.seal(&found)
		if found.Projector = f.viewer.Projector; found.Projector {
			found.withhold()
		}
		servePage(w, "list.html", page{Title: filepath.Base(title), Head: linkedHead(assetsFolder, "list.js", "list.css"), Config: found})
	case path.Base(name) == reportName:
		f.serveReport(w, r, name, top)
	case path.Ext(name) == replay.Extension && f.check(name) == nil:
		f.viewer.ServeReplay(w, r, Replay{
			Name: name, Path: filepath.Join(f.dir, filepath.FromSlash(name)), Assets: top + assetsFolder, Back: top, list: top + "?list#hide=1",
			Open: func() (io.ReadCloser, error) { return f.open(name) },
		})
	default:
		http.Error(w, "There is no such replay in this folder.", http.StatusNotFound)
	}
}

// check refuses what is not a plain file under the folder: a link that leaves it, or a pipe, which would hang.
func (f *Folder) check(name string) error {
	if !fs.ValidPath(name) {
		return fs.ErrInvalid
	}
	info, err := f.root.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a plain file")
	}
	return err
}

func (f *Folder) open(name string) (*os.File, error) {
	var file *os.File
	err := f.check(name)
	if err == nil {
		file, err = f.root.Open(name)
	}
	if err != nil {
		return nil, fileio.Unreadable(name, err)
	}
	return file, nil
}

// A report styles itself and has no script.
const reportPolicy = basePolicy + "; style-src 'unsafe-inline'; frame-ancestors 'self'"

func (f *Folder) serveReport(w http.ResponseWriter, r *http.Request, name, top string) {
	report, err := f.open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer report.Close()
	setHeaders(w, "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", reportPolicy)
	// A browser puts what follows a page into its body.
	link := `<a style="position:absolute;top:1rem;right:1rem;padding:.3em .8em;border:1px solid;border-radius:8px;text-decoration:none" href="` + top + `?list">All replays</a>`
	_, _ = io.Copy(w, io.MultiReader(report, strings.NewReader(link)))
}
