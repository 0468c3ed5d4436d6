package codec

import (
	"sync"

	gojson "github.com/goccy/go-json"
)

// appender is an encoder whose output lands in the caller's slice, so that encoding allocates nothing.
type appender struct {
	encoder *gojson.Encoder
	dst     []byte
}

func (a *appender) Write(p []byte) (int, error) {
	a.dst = append(a.dst, p...)
	return len(p), nil
}

var appenders = sync.Pool{New: func() any {
	a := new(appender)
	a.encoder = gojson.NewEncoder(a)
	a.encoder.SetEscapeHTML(false)
	return a
}}

// Append adds the JSON of v to dst, on one line with no newline.
func Append(dst []byte, v any) ([]byte, error) {
	a := appenders.Get().(*appender)
	a.dst = dst
	err := a.encoder.Encode(v)
	out := a.dst
	a.dst = nil
	appenders.Put(a)
	if err != nil {
		return dst, err
	}
	return out[:len(out)-1], nil
}
