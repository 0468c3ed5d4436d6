package client

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
)

// ExportSite writes a static copy of the site, with at most so many replays, to a folder that is new or empty.
// It writes nothing there until the whole copy has arrived.
func (c *Client) ExportSite(ctx context.Context, dir string, replays int) (api.ExportedSite, error) {
	done := api.ExportedSite{Dir: dir}
	// An older copy could hold what is no longer public, such as a team that has been removed.
	if present, err := os.ReadDir(dir); len(present) > 0 {
		return done, fmt.Errorf("%s is not empty; name a new folder, or delete that one first", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return done, fmt.Errorf("cannot write to %s: %w; name a new folder", dir, fileio.Cause(err))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return done, fileio.UnwritableFolder(err)
	}
	packed, err := os.CreateTemp("", "bout-site-")
	if err != nil {
		return done, err
	}
	defer os.Remove(packed.Name())
	defer packed.Close()
	file := File{client: c, route: "/admin/site?replays=" + strconv.Itoa(replays), idleTimeout: 30 * time.Minute}
	if err := file.Copy(ctx, packed); err != nil {
		return done, err
	}
	site, err := zip.OpenReader(packed.Name())
	if err != nil {
		return done, fmt.Errorf("read the copy from %s: %w", c.Server, err)
	}
	defer site.Close()
	for _, f := range site.File {
		done.Files, done.Bytes = done.Files+1, done.Bytes+f.FileInfo().Size()
		if path.Ext(f.Name) == replay.Extension {
			done.Replays++
		}
	}
	return done, os.CopyFS(dir, site)
}
