package site

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func TestThePackedLeaderboardIsTheCurrentOneAndTheReadersOwn(t *testing.T) {
	f := start(t, "")
	f.team("ann")
	board := func(who string) string {
		answer := f.ask(who, "GET /leaderboard", form{}, "Accept-Encoding", "br, gzip")
		return string(must(io.ReadAll(must(gzip.NewReader(answer.Body)))))
	}
	f.until("ann is listed", func() bool { return strings.Contains(board(""), "team-ann") })
	f.team("bob")
	f.until("bob is listed", func() bool { return strings.Contains(board(""), "team-bob") })
	for _, who := range []string{"", "ann", "", "bob"} {
		unpacked := f.ask(who, "GET /leaderboard", form{}, "Accept-Encoding", "gzip;q=0").Body.String()
		if got := board(who); got != unpacked {
			t.Errorf("%q is sent, packed:\n%s\nand unpacked:\n%s", who, got, unpacked)
		}
	}
}
