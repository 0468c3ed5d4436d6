package viewer

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/netip"
	"path"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Replay is a saved match and its place in a site.
type Replay struct {
	// Name is its file's name, for messages and downloads.
	Name string
	// Open returns the bytes of a .bout file. It is called for each request that needs them. The
	// reader of the page sees its error.
	Open func() (io.ReadCloser, error)
	// Assets is the address of the Viewer's Assets, ending in a slash.
	Assets string
	// Back, optional, is the address of the page that lists this match.
	Back string
	// Path, optional, is where the user has the file, for the command that plays on. Without it,
	// the user is told to download the file first.
	Path string

	// list is the address of a folder's list with its results hidden.
	list string
}

// ServeReplay answers a request for a replay's address: with the viewer's page, or for the query
// ?frames with the lines that the page reads, or for ?download with the file.
func (v *Viewer) ServeReplay(w http.ResponseWriter, r *http.Request, match Replay) {
	switch query := r.URL.Query(); {
	case query.Has("frames"):
		v.frames.serve(w, r, func(w http.ResponseWriter) {
			out, finish := startLines(w, r)
			defer finish()
			if err := v.writeLines(r.Context(), out, match); err != nil {
				_, _ = out.Write(failureLine(err.Error()))
			}
		})
	case query.Has("download"):
		if err := match.download(w); err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
		}
	default:
		var config matchConfig
		if match.Path == "" {
			match.Path, config.Remote = match.Name, true
		} else {
			// The page tells of a failure when it asks for the frames.
			_ = match.read(func(reader *replay.Reader) error {
				config.Bots = shellWords(findBots(reader.Header.Names(), match.Path))
				return nil
			})
		}
		if config.List = match.list; match.list != "" {
			config.Watched = "?watched"
		}
		v.serveMatchPage(w, match, config)
	}
}

func (v *Viewer) serveMatchPage(w http.ResponseWriter, match Replay, config matchConfig) {
	config.Frames, config.Download, config.Games, config.Projector = "?frames", "?download", v.games, v.Projector
	config.TakeOver = v.takeOver.Load()
	config.Folders = map[string]string{}
	for _, g := range v.engines {
		// A contest's site must not give its own paths away.
		if g.Dir != "" && config.TakeOver {
			config.Folders[g.Name] = g.Arg()
		} else if g.Dir != "" {
			config.Folders[g.Name] = "./" + g.Name
		}
	}
	if match.Path != "" {
		config.File = plain.ShellWord(match.Path)
	}
	servePage(w, "viewer.html", page{Title: match.Name, Back: match.Back, Head: linkedHead(match.Assets, "main.js", "viewer.css"), Config: config})
}

// shellWords quotes each word that is not empty.
func shellWords(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if word != "" {
			quoted[i] = plain.ShellWord(word)
		}
	}
	return quoted
}

// read opens the replay for a function that is given it with its header read.
func (match Replay) read(use func(*replay.Reader) error) error {
	packed, err := match.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	reader, err := replay.NewReader(match.Name, packed)
	if err != nil {
		return err
	}
	defer reader.Close()
	return use(reader)
}

// writeLines validates each line before it sends it, so that a damaged replay plays up to the damage.
// A header that does not say why the match has its result is sent again at the end, with the reason.
func (v *Viewer) writeLines(ctx context.Context, w io.Writer, match Replay) error {
	explained := false
	err := match.read(func(reader *replay.Reader) error {
		explained = reader.Header.Why != ""
		return reader.ExportJSONL(w)
	})
	if err != nil || explained {
		return err
	}
	return match.read(func(reader *replay.Reader) error {
		if err := reader.Explain(ctx, v.engines); err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(&reader.Header)
	})
}

// download gives out the file only if it starts as a replay does, whatever it is called.
func (match Replay) download(w http.ResponseWriter) error {
	packed, err := match.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	var start bytes.Buffer
	reader, err := replay.NewReader(match.Name, io.TeeReader(packed, &start))
	if err != nil {
		return err
	}
	reader.Close()
	setHeaders(w, "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(match.Name)}))
	if _, err := io.Copy(w, io.MultiReader(&start, packed)); err != nil {
		panic(http.ErrAbortHandler) // Otherwise half a file would pass for a whole one.
	}
	return nil
}

const linesType = "application/jsonl; charset=utf-8"

// startLines begins a JSON Lines response, compressed unless the browser is on this machine.
func startLines(w http.ResponseWriter, r *http.Request) (out io.Writer, finish func()) {
	setHeaders(w, linesType)
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	near := peer.Addr().IsLoopback() && r.Header.Get("X-Forwarded-For") == ""
	if near || !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		buffered := bufio.NewWriterSize(w, 32<<10)
		return buffered, func() { _ = buffered.Flush() }
	}
	w.Header().Set("Content-Encoding", "gzip")
	packer := gzip.NewWriter(w)
	return packer, func() { _ = packer.Close() }
}

// failureLine ends a stream early, with a message for the page to show.
func failureLine(message string) []byte {
	line, _ := json.Marshal(map[string]string{"type": "error", "message": message}) // Strings always encode.
	return append(line, '\n')
}
