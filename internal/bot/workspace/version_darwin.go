package workspace

import (
	"io/fs"
	"syscall"
)

// changeTime returns the inode's, which no program can set back.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctimespec.Nano() }
