package viewer_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/viewer"
)

// busiest holds the arguments of a long, crowded match, where two greedy bots do not make one.
var busiest = map[string][]string{
	"dungeon": {"house:greedy", "house:greedy", "house:greedy", "house:greedy", "--preset", "final"},
}

// firstFrame is noted by the page itself, so that polling adds nothing.
const firstFrame = `performance.getEntriesByName("first frame")[0].startTime`

// seeks times jumps all over the match, each until its frame has been painted.
const seeks = `(async () => {
	const times = [];
	for (let i = 1; i <= 15; i++) {
		const start = performance.now();
		viewer.playback.stopAt(Math.floor(viewer.recording.steps.length * (i * 0.618 % 1)));
		await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
		times.push(performance.now() - start);
	}
	return times;
})()`

// toLargest seeks the largest position that has steps left to play.
const toLargest = `((sizes) => (viewer.playback.stopAt(sizes.indexOf(Math.max(...sizes))), ` + twoFrames + `))(
	viewer.recording.positions.slice(0, -20).map((position) => JSON.stringify(position).length))`

// playing plays for two seconds, and gives the frames drawn and the seconds that they took.
const playing = `(async () => {
	const draws = viewer.draws, start = performance.now();
	viewer.playback.play();
	await new Promise((done) => setTimeout(done, 2000));
	viewer.playback.playing = false;
	return [viewer.draws - draws, (performance.now() - start) / 1000];
})()`

// BenchmarkMatch reports the best of its runs, at 1920 × 1080 and with no graphics card. A frame-ms of
// 16.7 is 60 frames a second.
func BenchmarkMatch(b *testing.B) {
	browser := chromium.ForTest(b)
	for _, g := range shipped() {
		b.Run(g.Name, func(b *testing.B) {
			args := busiest[g.Name]
			if args == nil {
				args = []string{"house:greedy", "house:greedy"}
			}
			path := filepath.Join(b.TempDir(), "match.bout")
			record(b, g, path, args...)
			address, _ := serve(b, shipped(), "view", path)
			page := browser.Open(b, "about:blank", 1920, 1080)
			runs := map[string][]float64{}
			note := func(unit string, value float64) { runs[unit] = append(runs[unit], value) }
			for b.Loop() {
				page.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address+"#step=0"))
				page.Wait(loaded + " && " + firstFrame)
				note("first-frame-ms", chromium.Value[float64](page, firstFrame))

				start := page.CPUTime()
				times := slices.Sorted(slices.Values(chromium.Value[[]float64](page, seeks)))
				note("seek-cpu-ms", match.Millis(page.CPUTime()-start)/float64(len(times)))
				note("seek-ms", times[len(times)/2])
				note("slowest-seek-ms", slices.Max(times))

				chromium.Value[bool](page, toLargest)
				start = page.CPUTime()
				played := chromium.Value[[2]float64](page, playing)
				note("frame-cpu-ms", match.Millis(page.CPUTime()-start)/played[0])
				note("frame-ms", 1000*played[1]/played[0])
			}
			b.ReportMetric(0, "ns/op")
			for unit, values := range runs {
				b.ReportMetric(slices.Min(values), unit)
			}
		})
	}
}

// BenchmarkFolder lists 2,000 replays that the server has not read before.
func BenchmarkFolder(b *testing.B) {
	dir, g := b.TempDir(), shipped()[0]
	record(b, g, filepath.Join(dir, "0.bout"), "house:greedy", "house:greedy")
	content := read(b, filepath.Join(dir, "0.bout"))
	for i := range 2000 {
		write(b, filepath.Join(dir, fmt.Sprintf("%d.bout", i)), content)
	}
	v := viewer.New(shipped())
	afresh := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder, err := v.Folder(dir)
		if err != nil {
			b.Error(err)
			return
		}
		defer folder.Close()
		folder.ServeHTTP(w, r)
	})
	server := httptest.NewServer(afresh)
	defer server.Close()
	b.Run("server", func(b *testing.B) {
		for b.Loop() {
			get(b, server.URL, "")
		}
	})
	b.Run("browser", func(b *testing.B) {
		page := chromium.ForTest(b).Open(b, "about:blank", 1920, 1080)
		for b.Loop() {
			page.Do(chromedp.Navigate(server.URL))
			page.WaitText("#count", "2,000 replays")
			chromium.Value[bool](page, twoFrames)
		}
	})
}
