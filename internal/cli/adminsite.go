package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
)

func (o *admin) exportSite(ctx context.Context, c *client.Client, dir string, replays int) error {
	if replays < 0 {
		return usage(fmt.Errorf("--replays must be 0 or more, not %d", replays))
	}
	done, err := c.ExportSite(ctx, dir, replays)
	if err != nil {
		return err
	}
	info, _ := c.Info(ctx) // The copy is written, with or without the warning.
	for _, t := range info.Tournaments {
		if t.Phase != api.FinalsNotStarted && t.Phase != api.FinalsRevealed {
			o.warn("%s are not all revealed, and the copy lacks their hidden rounds; reveal them, and export again", api.FinalsTitle(t.Name))
		}
	}
	return o.report(done, func() {
		o.printLine("Wrote %s with %s, %s in all. Open %s, or copy the folder to any web host.",
			count(done.Files, "file"), count(done.Replays, "replay"), humanize.IBytes(uint64(done.Bytes)), filepath.Join(dir, "index.html"))
		if done.Replays == replays && replays > 0 {
			o.printLine("That is the limit of replays; --replays sets another.")
		}
	})
}
