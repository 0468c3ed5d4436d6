package site

import (
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
)

// answer is a page or a file, ready to be sent.
type answer struct {
	status               int
	contentType, content string
	// packed, if set, spares packing the same content twice.
	packed *memo[string]
}

// send writes the answer, packed, unless the browser has it already.
func (a answer) send(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", a.contentType+"; charset=utf-8")
	// The answer to a form may hold a token, which its packed length would help to guess.
	if a.status != http.StatusOK || r.Method == http.MethodPost {
		a.write(w, r)
		return
	}
	tag := fmt.Sprintf(`W/"%x-%x"`, len(a.content), crc32.ChecksumIEEE([]byte(a.content)))
	w.Header().Set("ETag", tag)
	if r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	if a.packed != nil && plainlyAcceptsGzip(r) {
		if packed, err := a.packed.get(a.content, a.pack); err == nil {
			a.content = packed
			w.Header().Set("Content-Encoding", "gzip")
		}
	}
	gzhttp.GzipHandler(http.HandlerFunc(a.write))(w, r)
}

func (a answer) write(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(a.status)
	_, _ = io.WriteString(w, a.content) // A browser that has gone needs no answer.
}

func (a answer) pack() (string, error) {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, a.content); err != nil {
		return "", err
	}
	err := w.Close()
	return packed.String(), err
}

// plainlyAcceptsGzip leaves a header with weights to gzhttp.
func plainlyAcceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if strings.TrimSpace(coding) == "gzip" {
			return true
		}
	}
	return false
}
