// Command shot takes screenshots of a replay in the viewer, drawn by a renderer as it is on disk.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"github.com/chromedp/chromedp"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/viewer"
)

var (
	output = flag.String("o", "shot", "write `PREFIX`-1.png, PREFIX-2.png and so on")
	size   = flag.String("size", "1920x1080", "the window's `WIDTHxHEIGHT`")
	ratio  = flag.Float64("ratio", 1, "device pixels to a CSS pixel")
	folder = flag.String("game", "", "the `FOLDER` of renderer.js and renderer/ (default games/NAME)")
	point  = flag.String("point", "", "click at `X,Y` first")
	keys   = flag.String("keys", "", "type these `KEYS` first")
	timed  = flag.Bool("time", false, "take no picture, but time 120 frames from each address")
)

func main() {
	flag.Parse()
	if flag.NArg() < 2 {
		fmt.Fprintln(os.Stderr, "usage: shot [flags] REPLAY ADDRESS...\nfor example: shot match.bout 'step=120.5&theme=dark'")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), flag.Args()[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "shot:", err)
		os.Exit(1)
	}
}

func run(replayPath string, addresses []string) error {
	var width, height int
	if _, err := fmt.Sscanf(*size, "%dx%d", &width, &height); err != nil {
		return fmt.Errorf("-size: %w", err)
	}
	dir, err := os.MkdirTemp("", "bout-shot-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	page := filepath.Join(dir, "match.html")
	if err := export(replayPath, page); err != nil {
		return err
	}
	browser, err := chromium.Start()
	if err != nil {
		return err
	}
	defer browser.Close()
	tab, err := browser.NewTab(width, height, *ratio)
	if err != nil {
		return err
	}
	defer tab.Close()
	for i, address := range addresses {
		// A new query makes the page load afresh.
		link := url.URL{Scheme: "file", Path: filepath.ToSlash(page), RawQuery: fmt.Sprint(i)}
		err = errors.Join(err, shoot(tab, link.String()+"#"+address, fmt.Sprintf("%s-%d.png", *output, i+1)))
		for _, message := range tab.Errors() {
			err = errors.Join(err, fmt.Errorf("console: %s", dataAddress.ReplaceAllString(message, "module")))
		}
	}
	return err
}

// dataAddress matches the address of a module in an exported page, which holds all its source.
var dataAddress = regexp.MustCompile(`data:text/javascript;base64,[\w+/=.…]*`)

func export(replayPath, page string) error {
	reader, err := replay.Open(replayPath)
	if err != nil {
		return err
	}
	defer reader.Close()
	if *folder == "" {
		*folder = filepath.Join("games", reader.Header.Game)
	}
	if _, err := os.Stat(filepath.Join(*folder, "renderer.js")); err != nil {
		return fmt.Errorf("%w; name the game's folder with -game", err)
	}
	g := &engine.Game{Name: reader.Header.Game, Files: os.DirFS(*folder)}
	return fileio.WriteAtomic(page, func(w io.Writer) error { return viewer.New(engine.Games{g}).Export(w, reader) })
}

// settle waits for the drawing that the last input asked for, and then draws afresh. A sprite is painted
// roughly until its size has outlasted a drawing, so the pixels would otherwise depend on how the replay loaded.
const settle = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => {
	viewer.stage?.pictures.clear();
	viewer.draw();
	for (const animation of document.getAnimations()) animation.cancel();
	return true;
})`

// timeFrames reads a pixel back after each frame, so that the time includes painting it.
const timeFrames = `(() => {
	const board = document.getElementById("board").getContext("2d"), from = viewer.playback.time, times = [];
	for (let i = 0; i < 120; i++) {
		const start = performance.now();
		viewer.playback.stopAt(from + i * viewer.playback.stepsPerSecond / 60);
		viewer.draw();
		board.getImageData(0, 0, 1, 1);
		times.push(performance.now() - start);
	}
	times.sort((a, b) => a - b);
	return "ms a frame, painted in software: " + Object.entries({ best: 0, median: 60, worst: 119 }).map(([name, i]) => name + " " + times[i].toFixed(1)).join(", ");
})()`

func shoot(tab *chromium.Tab, address, picture string) error {
	if err := tab.Do(chromedp.Navigate(address)); err != nil {
		return err
	}
	if err := tab.Wait("viewer.recording.complete && (!viewer.recording.setup || viewer.draws && !viewer.playback.waiting)"); err != nil {
		return err
	}
	if *timed {
		report, err := chromium.Eval[string](tab, timeFrames)
		tab.Errors() // Chromium warns of the reading back.
		fmt.Println(report)
		return err
	}
	actions := []chromedp.Action[chromedp.Void]{chromedp.KeyEvent(*keys)}
	if *point != "" {
		var x, y float64
		if _, err := fmt.Sscanf(*point, "%g,%g", &x, &y); err != nil {
			return fmt.Errorf("-point: %w", err)
		}
		actions = append(actions, chromedp.MouseClickXY(x, y))
	}
	if err := tab.Do(actions...); err != nil {
		return err
	}
	if _, err := chromium.Eval[bool](tab, settle); err != nil {
		return err
	}
	png, err := chromium.Run(tab, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	fmt.Println(picture)
	return os.WriteFile(picture, png, 0o644)
}
