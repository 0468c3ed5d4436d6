package archive

import "io"

// UnpackedSize returns the bytes that [Unpack] would write, and writes nothing.
func UnpackedSize(data io.ReaderAt, size int64) (total int64, err error) {
	read, err := readerFor(data, size)
	if err != nil {
		return 0, err
	}
	p, err := makePlan(read)
	if err != nil {
		return 0, err
	}
	for _, file := range p.files {
		total += file.size
	}
	return total, nil
}
