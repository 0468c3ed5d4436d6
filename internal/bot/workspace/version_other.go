//go:build !linux && !darwin

package workspace

import "io/fs"

func changeTime(fs.FileInfo) int64 { return 0 }
