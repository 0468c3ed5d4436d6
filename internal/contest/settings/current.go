package settings

// Current returns the settings in force. They change while a server runs, though never during a write
// transaction, so call it when you need them, and keep nothing that follows from them.
type Current func() *Settings
