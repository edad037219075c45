package dataset

import (
	"almanac/services/fault"
	"almanac/services/store"
)

// CheckSize refuses a file that is too large before any of it is read.
func CheckSize(bytes int64) error {
	if bytes > store.MaxUpload {
		return fault.New(fault.TooLarge, "the file is larger than the limit of %d GB", store.MaxUpload>>30)
	}
	return nil
}
