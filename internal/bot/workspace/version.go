package workspace

import "io/fs"

// version tells the states of a file apart without reading it.
type version struct {
	size, modified, changed int64
	mode                    fs.FileMode
}

// versionOf returns the state that a file was in.
func versionOf(info fs.FileInfo) version {
	return version{info.Size(), info.ModTime().UnixNano(), changeTime(info), info.Mode()}
}
