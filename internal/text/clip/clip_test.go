package clip

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

func TestKeepsBothEndsHoweverItIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := Buffer{Head: rapid.IntRange(0, 9).Draw(t, "head"), Tail: rapid.IntRange(0, 9).Draw(t, "tail")}
		for range 2 {
			var all []byte
			for _, piece := range rapid.SliceOf(rapid.SliceOfN(rapid.Byte(), 0, 25)).Draw(t, "pieces") {
				_, _ = b.Write(piece)
				all = append(all, piece...)
			}
			want := string(all)
			if cut := len(all) - b.Head - b.Tail; cut > 0 {
				want = fmt.Sprintf("%s\n[… %d bytes cut …]\n%s", all[:b.Head], cut, all[len(all)-b.Tail:])
			}
			if got := string(b.Append(nil)); got != want || len(b.tail) > 2*b.Tail {
				t.Fatalf("got %q, holding %d; want %q", got, len(b.tail), want)
			}
			b.Reset()
		}
	})
}
