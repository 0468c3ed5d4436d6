// Package deadline gives one request more time than its server allows the rest.
package deadline

import (
	"net/http"
	"time"
)

// Set lets a request be read and answered until t, or with the zero time for ever.
func Set(w http.ResponseWriter, t time.Time) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(t)
	_ = control.SetWriteDeadline(t)
}
