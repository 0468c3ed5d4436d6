package server_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/fill"
)

var folder = flag.String("folder", "", "keep the benchmark's contest in this folder, and use it again")

// shellBot is cheap, and wins or loses by the die.
const shellBot = `#!/bin/sh
read -r start
echo '{"ready":true}'
step=0
while read -r line; do
	echo "{\"step\":$step,\"action\":{\"take\":$(((step + $(od -An -N1 -tu1 /dev/urandom)) % 4))}}"
	step=$((step + 1))
done
`

// loadPages are asked for by a visitor, a member or the organiser. TEAM and RIVAL are neighbours on the ladder, drawn by lot.
var loadPages = []struct{ name, who, path string }{
	{"APILeaderboard", "", "/api/v1/leaderboard"},
	{"APIDivision", "", "/api/v1/leaderboard?tag=novice"},
	{"APITeam", "", "/api/v1/teams/TEAM"},
	{"APIAwards", "", "/api/v1/awards"},
	{"SiteFront", "", "/"},
	{"SiteLeaderboard", "", "/leaderboard"},
	{"SiteDivision", "", "/leaderboard?tag=novice"},
	{"SiteTeam", "", "/teams/TEAM"},
	{"SiteMatches", "", "/matches?team=TEAM&opponent=RIVAL&result=won"},
	{"MemberFront", "member", "/"},
	{"MemberLeaderboard", "member", "/leaderboard"},
	{"MemberTeam", "member", "/teams/" + fill.Team(2)},
	{"MemberAccount", "member", "/account"},
	{"OrganiserOverview", "organiser", "/admin"},
	{"OrganiserTeams", "organiser", "/admin/teams"},
	{"OrganiserAwards", "organiser", "/admin/records"},
}

// organiserShare makes the organiser, who is one person, ask for 5 pages a second.
const organiserShare = 40

// BenchmarkLoad asks a real server, with 1,000 teams, a million matches and its ladder running, for
// 200 pages a second. It needs 1 GB of disk. Run it with -benchtime 2000x, which is 10 s for each page.
func BenchmarkLoad(b *testing.B) {
	size := fill.Size{Teams: 1000, Versions: 10, Points: 200, Matches: 1_000_000}
	dir := cmp.Or(*folder, b.TempDir())
	if _, err := os.Stat(filepath.Join(dir, store.FileName)); err != nil {
		packed := zipOf("bout.toml", `run = "sh bot.sh"`, "bot.sh", shellBot)
		if _, err := fill.Folder(b.Context(), contest.Options{Dir: dir, Games: engine.Games{toyGame}, Game: "toy"}, size, []byte(packed)); err != nil {
			b.Fatal(err)
		}
	}
	organiser := person{tb: b, dir: b.TempDir(), name: "organiser"}
	s := organiser.serve("--data", dir, "--workers", "1")
	// Like a browser it accepts gzip, but it does not spend the machine's time on unpacking.
	transport := &http.Transport{MaxIdleConnsPerHost: 200, MaxConnsPerHost: 200, DisableCompression: true}
	clients := map[string]*http.Client{"": {Timeout: time.Minute, Transport: transport}}
	for who, token := range map[string]string{
		"member":    parse[api.Credentials](b, organiser.json("admin", "reset-token", fill.Team(2), "Member 5", "--data", dir)).Token,
		"organiser": read(filepath.Join(dir, auth.AdminTokenFile)),
	} {
		jar, _ := cookiejar.New(nil) // It never fails.
		clients[who] = &http.Client{Timeout: time.Minute, Transport: transport, Jar: jar}
		response, err := clients[who].PostForm(s.url+"/login", url.Values{"token": {token}})
		if err != nil {
			b.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != http.StatusOK {
			b.Fatalf("the %s cannot log in: %s", who, response.Status)
		}
	}
	get := func(who, path, encoding string, into io.Writer) {
		request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, s.url+path, nil)
		request.Header.Set("Accept-Encoding", encoding)
		response, err := clients[who].Do(request)
		if err != nil {
			b.Error(err)
			return
		}
		defer response.Body.Close()
		if _, err := io.Copy(into, response.Body); err != nil || response.StatusCode != http.StatusOK {
			b.Errorf("%s: %s, %v", path, response.Status, err)
		}
	}
	results := func() (n float64) {
		var metrics strings.Builder
		get("", "/metrics", "identity", &metrics)
		return figure(metrics.String(), `bout_matches{kind="ladder",state="done"}`)
	}
	stored := results()
	eventually(b, "the ladder", func() bool { return results() > stored })

	for _, page := range loadPages {
		b.Run(page.name, func(b *testing.B) {
			var mu sync.Mutex
			var latencies []time.Duration
			var asking sync.WaitGroup
			before, used, began := results(), s.cpuMs(), time.Now()
			// Each request is timed from when it was due, so that a slow answer cannot hide those behind it.
			for i := 0; b.Loop(); i++ {
				due := began.Add(time.Duration(i) * 5 * time.Millisecond)
				time.Sleep(time.Until(due))
				if page.who == "organiser" && i%organiserShare != 0 {
					continue
				}
				asking.Go(func() {
					n := 1 + rand.IntN(size.Teams-1)
					get(page.who, strings.NewReplacer("TEAM", fill.Team(n), "RIVAL", fill.Team(n+1)).Replace(page.path), "gzip", io.Discard)
					mu.Lock()
					defer mu.Unlock()
					latencies = append(latencies, time.Since(due))
				})
			}
			asking.Wait()
			slices.Sort(latencies)
			b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(latencies[len(latencies)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric((s.cpuMs()-used)/float64(len(latencies)), "server-cpu-ms/op")
			b.ReportMetric((results()-before)/time.Since(began).Seconds(), "results/s")
			b.ReportMetric(figure(read(fmt.Sprintf("/proc/%d/status", s.Process.Pid)), "VmHWM:")*1024/1e6, "peak-MB")
		})
	}
}

// cpuMs is the server's own time, which Linux counts in hundredths of a second.
func (s *serverProcess) cpuMs() float64 {
	_, rest, _ := strings.Cut(read(fmt.Sprintf("/proc/%d/stat", s.Process.Pid)), ") ")
	fields := strings.Fields(rest)
	return 10 * (figure(fields[11], "") + figure(fields[12], ""))
}

// figure reads the number after a label.
func figure(text, label string) (n float64) {
	_, rest, _ := strings.Cut(text, label)
	_, _ = fmt.Sscan(rest, &n)
	return n
}
