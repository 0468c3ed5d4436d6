package server_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/contest"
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
	s := person{tb: b, dir: b.TempDir(), name: "organiser"}.serve("--data", dir, "--workers", "1")
	// Like a browser it accepts gzip, but it does not spend the machine's time on unpacking.
	client := &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 200, MaxConnsPerHost: 200, DisableCompression: true}}
	get := func(path, encoding string, into io.Writer) {
		request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, s.url+path, nil)
		request.Header.Set("Accept-Encoding", encoding)
		response, err := client.Do(request)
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
		get("/metrics", "identity", &metrics)
		return figure(metrics.String(), `bout_matches{kind="ladder",state="done"}`)
	}
	stored := results()
	eventually(b, "the ladder", func() bool { return results() > stored })

	for _, page := range [][2]string{
		{"APILeaderboard", "/api/v1/leaderboard"}, {"APITeam", "/api/v1/teams/TEAM"}, {"SiteLeaderboard", "/leaderboard"}, {"SiteTeam", "/teams/TEAM"},
	} {
		b.Run(page[0], func(b *testing.B) {
			var mu sync.Mutex
			var latencies []time.Duration
			var asking sync.WaitGroup
			before, used, began := results(), s.cpuMs(), time.Now()
			// Each request is timed from when it was due, so that a slow answer cannot hide those behind it.
			for next := began; b.Loop(); next = next.Add(5 * time.Millisecond) {
				due := next
				time.Sleep(time.Until(due))
				asking.Go(func() {
					get(strings.Replace(page[1], "TEAM", fill.Team(1+rand.IntN(size.Teams)), 1), "gzip", io.Discard)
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
