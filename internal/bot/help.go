package bot

import (
	"github.com/bout-arena/bout/internal/text/program"
)

// BotHelp explains a bot argument, for the help of commands that take one.
var BotHelp = `A BOT is one of:
  house:NAME           a built-in bot; "` + program.Command("games") + `" lists them
  bot.py               a source file (.py, .js, .ts, .go, .java, .cpp, .rs, .cs), a .jar or any program; built if need be
  mybot/               a folder, started as its bout.toml says or as its files suggest
  mybot.zip            a .zip or .tar.gz of such a folder
  mybot@REV            a folder or file as it was at a git revision, such as HEAD~1 or v3
  "python3 bot.py -x"  a command; no shell runs it
  http://HOST:PORT/    a server, to which each message is POSTed
  legacy:BOT           a bot that speaks the original contest's protocol; its starter packs need no prefix
  NAME=BOT             any of these, under a name of your choice`
