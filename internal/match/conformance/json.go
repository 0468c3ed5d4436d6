package conformance

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Encode panics on what JSON cannot hold, such as NaN, and so fails the check that is running.
func Encode(v any) []byte {
	data, err := codec.Append(nil, v)
	if err != nil {
		panic(fmt.Sprintf("a %T does not encode: %v", v, err))
	}
	return data
}

// Equal shows where two encodings first differ.
func Equal(want, got []byte) error {
	if bytes.Equal(want, got) {
		return nil
	}
	at := 0
	for at < len(want) && at < len(got) && want[at] == got[at] {
		at++
	}
	excerpt := func(data []byte) string {
		const before, after = 80, 60
		return strings.ToValidUTF8(string(data[max(0, at-before):min(len(data), at+after)]), "")
	}
	return fmt.Errorf("%s differs:\n  …%s\n  …%s", pathAt(want, at), excerpt(want), excerpt(got))
}

// pathAt names the value that holds a byte, as in "crates[0].x".
func pathAt(data []byte, offset int) string {
	tokens := jsontext.NewDecoder(bytes.NewReader(data))
	for int(tokens.InputOffset()) <= offset {
		if _, err := tokens.ReadToken(); err != nil {
			break
		}
	}
	var path strings.Builder
	for key := range tokens.StackPointer().Tokens() {
		if _, err := strconv.Atoi(key); err == nil {
			path.WriteString("[" + key + "]")
		} else {
			path.WriteString("." + key)
		}
	}
	if path.Len() == 0 {
		return "it"
	}
	return strings.TrimPrefix(path.String(), ".")
}
