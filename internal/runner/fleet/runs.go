package fleet

import (
	"crypto/rand"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/queue"
)

// runsPrefix starts the routes by which the organiser's compare and tournament use the workers.
const runsPrefix = "/runner/v1/"

const (
	maxJob = 512 << 10
	// keepAlive is well within the time after which proxies drop a silent request.
	keepAlive       = 10 * time.Second
	transferTimeout = 10 * time.Minute
)

type slotsResponse struct {
	Slots int `json:"slots"`
}

// jobResponse is the last line of the response to a job. A replay that was kept follows it.
type jobResponse struct {
	Result runner.Result `json:"result"`
	Error  string        `json:"error,omitempty"`
}

// uploadPath is where a bot of the organiser's own run is kept, until the server next starts.
func (f *Fleet) uploadPath(hash string) string { return filepath.Join(f.dir, "bots", hash) }

func (f *Fleet) runsHandler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+runsPrefix+"slots", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(slotsResponse{f.Slots()})
	})
	routes.HandleFunc("PUT "+runsPrefix+"bots/{hash}", f.serveUpload)
	routes.HandleFunc("POST "+runsPrefix+"jobs", f.serveJob)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !f.config.Contest.IsAdmin(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")) {
			http.Error(w, "playing on a contest's workers needs the organiser's token, which is in admin.token in its data folder", http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

func (f *Fleet) serveUpload(w http.ResponseWriter, r *http.Request) {
	queue.SetDeadline(w, time.Now().Add(transferTimeout))
	hash := r.PathValue("hash")
	if !bot.IsHash(hash) {
		http.Error(w, "that is not a SHA-256", http.StatusBadRequest)
	} else if err := fileio.WriteAtomic(f.uploadPath(hash), func(file io.Writer) error { return copyChecked(file, r.Body, hash) }); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
}

func (f *Fleet) serveJob(w http.ResponseWriter, r *http.Request) {
	var job runner.Job
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxJob))
	if err == nil {
		err = json.Unmarshal(data, &job)
	}
	if err == nil {
		err = f.resolveGame(&job)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, b := range job.Bots {
		if _, err := os.Stat(f.uploadPath(b.Hash)); b.Hash != "" && b.Broken == "" && (!bot.IsHash(b.Hash) || err != nil) {
			http.Error(w, "send the job's bots first", http.StatusFailedDependency)
			return
		}
	}
	job.ReplayPath = filepath.Join(f.dir, "replays", rand.Text())
	defer os.Remove(job.ReplayPath)
	f.streamResult(w, r, job)
}

// streamResult runs a job and sends its result. Until then it sends blank lines, as a keep-alive.
func (f *Fleet) streamResult(w http.ResponseWriter, r *http.Request, job runner.Job) {
	queue.SetDeadline(w, time.Time{})
	control, done := http.NewResponseController(w), make(chan jobResponse)
	go func() {
		result, err := f.Broker.Run(r.Context(), job)
		if err != nil {
			done <- jobResponse{Error: err.Error()}
		} else {
			done <- jobResponse{Result: result}
		}
	}()
	ticker := time.NewTicker(keepAlive)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_, _ = io.WriteString(w, "\n")
			_ = control.Flush()
		case got := <-done:
			if r.Context().Err() != nil {
				panic(http.ErrAbortHandler) // The server is stopping: an aborted response makes the caller retry.
			}
			queue.SetDeadline(w, time.Now().Add(transferTimeout))
			_ = json.NewEncoder(w).Encode(got)
			if got.Result.ReplayKept && sendFile(w, job.ReplayPath) != nil {
				panic(http.ErrAbortHandler)
			}
			return
		}
	}
}

func sendFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
