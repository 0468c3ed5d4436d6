//go:build unix

package fileio

import "golang.org/x/sys/unix"

// FreeSpace returns the bytes that are free on a folder's disk.
func FreeSpace(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err //nolint:unconvert,nolintlint // The fields' types differ between systems.
}
