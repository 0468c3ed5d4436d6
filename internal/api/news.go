package api

import "time"

// The longest that an announcement can be, in characters, and the most that a contest keeps.
const (
	MaxAnnouncement  = 2000
	MaxAnnouncements = 500
)

// Notice is what the organiser has to announce.
type Notice struct {
	Text string `json:"text"`
}

// Announcement is plain text, perhaps of several lines, from the organiser to everyone.
type Announcement struct {
	ID int64 `json:"id"`
	// At is later than that of every announcement before it.
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// Announcements are all of a contest's, newest first.
type Announcements struct {
	Announcements []Announcement `json:"announcements"`
}

// NotOpenYet is the refusal of anything to do with the game before the contest opens.
func NotOpenYet(opens time.Time) error {
	return Errorf(ErrClosed, "the contest opens on %s, and the game is not given out before then", opens.Format("2 January 2006 at 15:04 (UTC-07:00)"))
}
