package starters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// javaReserved also has the methods that a setter would clash with.
var javaReserved = strings.Fields(`abstract assert boolean break byte case catch char class const continue default do double
	else enum extends false final finally float for goto if implements import instanceof int interface long native new null
	package private protected public return short static strictfp super switch synchronized this throw throws transient true try
	void volatile while yield equals wait readFrom writeTo KEYS`)

const javaHead = `package bout;

import bout.Protocol.Reader;
import bout.Protocol.Writable;
import bout.Protocol.Writer;
`

// javaFile generates a reader and a writer for each class, as reflection is slow until the JIT has warmed up.
type javaFile struct {
	*source
	// containers are the lists and maps that need a reader each.
	containers []schema.Type
}

func javaTypes(file *source, m *schema.Model) {
	s := &javaFile{source: new(source)}
	for _, def := range m.Defs {
		if def.Choices != nil {
			s.enum(def)
		} else {
			s.class(def, def.Name)
		}
	}
	for _, a := range aliases(m) {
		if a.target.Kind == schema.Object {
			s.class(a.target.Def, a.name)
		} else {
			s.wrapper(a)
		}
	}
	for i := 0; i < len(s.containers); i++ {
		s.containerReader(i)
	}
	file.WriteString(javaHead)
	for _, class := range []string{"math.BigInteger", "util.ArrayList", "util.LinkedHashMap", "util.List", "util.Map"} {
		if _, name, _ := strings.Cut(class, "."); strings.Contains(s.String(), " "+name) || strings.Contains(s.String(), name+">") {
			file.linef("import java.%s;", class)
		}
	}
	file.linef("\n/** %s */\npublic final class Game {", file.about)
	file.linef("    static final String NAME = %s;\n\n    private Game() {}", asciiQuote(file.game))
	file.linef("%s}", strings.Map(asciiOnly, s.String()))
}

// asciiOnly is for the descriptions: literals have been escaped by then.
func asciiOnly(r rune) rune {
	if r > '~' {
		return '?'
	}
	return r
}

func (s *javaFile) enum(def *schema.Def) {
	var names scope
	var members, literals []string
	for _, choice := range def.Choices {
		name := names.claim(strings.ToUpper(snakeCase(choice)))
		members = append(members, fmt.Sprintf("%s(%s)", name, asciiQuote(choice)))
		literals = append(literals, asciiQuote(choice))
	}
	s.linef(`
    public enum %[1]s implements Writable {
        %[2]s;

        private static final %[1]s[] all = values();
        private static final byte[][] names = Reader.names(%[3]s);

        private final String json;

        %[1]s(String json) { this.json = json; }

        static %[1]s readFrom(Reader in) {
            int place = in.choice(names);
            return place == Reader.NONE ? null : all[place];
        }

        @Override public void writeTo(Writer out) { out.value(json); }
    }`, def.Name, strings.Join(members, ", "), strings.Join(literals, ", "))
}

func (s *javaFile) class(def *schema.Def, class string) {
	names := newScope(javaReserved)
	var setters, reads, writes source
	var keys []string
	s.linef("\n    public static final class %s implements Writable {", class)
	for i, f := range def.Fields {
		keys = append(keys, asciiQuote(f.Key))
		name, t := names.claim(memberName(f.Key)), heldType(f)
		s.docf("        /** %s */", f.Doc)
		s.linef("        public %s %s%s;", javaType(t, false), name, javaInitialiser(t))
		setters.linef("        public %s %s(%s value) { this.%[2]s = value; return this; }", class, name, javaType(t, false))
		t.Nullable = false // Reader.nextKey skips the keys whose value is null.
		reads.linef("                    case %d: it.%s = %s; break;", i, name, s.read(t))
		condition := javaIsGiven(heldType(f), "this."+name, omitsZero(f))
		writes.linef("            %sout.key(%s).value(this.%s);", condition, asciiQuote(f.Key), name)
	}
	if def.Sent {
		s.linef("\n%s", strings.TrimSuffix(setters.String(), "\n"))
	}
	s.linef(`
        private static final byte[][] KEYS = Reader.names(%[4]s);

        static %[1]s readFrom(Reader in) {
            %[1]s it = new %[1]s();
            for (int key = Reader.NONE; (key = in.nextKey(KEYS, key)) != Reader.NONE; ) {
                switch (key) {
%[2]s                }
            }
            return it;
        }

        @Override public void writeTo(Writer out) {
            out.open();
%[3]s            out.close();
        }

        @Override public String toString() { return Protocol.toJson(this); }
    }`, class, reads.String(), writes.String(), strings.Join(keys, ", "))
}

// wrapper stands in for an alias, which Java lacks.
func (s *javaFile) wrapper(a alias) {
	s.linef(`
    public static final class %[1]s implements Writable {
        public %[2]s value%[3]s;

        static %[1]s readFrom(Reader in) {
            %[1]s it = new %[1]s();
            it.value = %[4]s;
            return it;
        }

        @Override public void writeTo(Writer out) { out.value(value); }
    }`, a.name, javaType(a.target, false), javaInitialiser(a.target), s.read(a.target))
}

// read gives the expression that reads a value.
func (s *javaFile) read(t schema.Type) string {
	var expression string
	switch t.Kind {
	case schema.Any:
		return "in.any()"
	case schema.Bool:
		expression = "in.bool()"
	case schema.Int:
		expression = [...]string{"in.int32()", "in.int64()", "in.bigInteger()"}[widthOf(t)]
	case schema.Float:
		expression = "in.real()"
	case schema.String:
		expression = "in.string()"
	case schema.Enum, schema.Object:
		expression = t.Def.Name + ".readFrom(in)"
	case schema.List, schema.Map:
		at := slices.IndexFunc(s.containers, func(c schema.Type) bool { return javaType(c, true) == javaType(t, true) })
		if at < 0 {
			at, s.containers = len(s.containers), append(s.containers, t)
		}
		expression = fmt.Sprintf("read%d(in)", at)
	}
	if t.Nullable {
		return "in.skipNull() ? null : " + expression
	}
	return expression
}

func (s *javaFile) containerReader(i int) {
	t := s.containers[i]
	// Containers that differ only in whether their items may be null share a reader.
	item := *t.Elem
	item.Nullable = true
	s.linef("\n    private static %s read%d(Reader in) {", javaType(t, true), i)
	if t.Kind == schema.List {
		s.linef("        %s all = new ArrayList<>();", javaType(t, true))
		s.linef("        for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) all.add(%s);", s.read(item))
	} else {
		s.linef("        %s all = new LinkedHashMap<>();", javaType(t, true))
		s.linef("        for (boolean more = in.opens('{', '}'); more; more = in.continues('}')) all.put(in.key(), %s);", s.read(item))
	}
	s.linef("        return all;\n    }")
}

// javaIsGiven gives the test, if any, that a field must pass to be written.
func javaIsGiven(t schema.Type, field string, omitZero bool) string {
	container := t.Kind == schema.List || t.Kind == schema.Map
	primitive := javaType(t, false) != javaType(t, true)
	switch {
	case primitive && !omitZero:
		return ""
	case primitive && t.Kind == schema.Bool:
		return "if (" + field + ") "
	case primitive:
		return "if (" + field + " != 0) "
	case omitZero && (container || t.Kind == schema.String && !t.Nullable):
		return fmt.Sprintf("if (%s != null && !%[1]s.isEmpty()) ", field)
	}
	return "if (" + field + " != null) "
}

func javaInitialiser(t schema.Type) string {
	switch {
	case t.Kind == schema.List:
		return " = new ArrayList<>()"
	case t.Kind == schema.Map:
		return " = new LinkedHashMap<>()"
	case t.Kind == schema.String && !t.Nullable:
		return ` = ""`
	}
	return ""
}

func javaType(t schema.Type, boxed bool) string {
	either := func(primitive, class string) string {
		if boxed || t.Nullable {
			return class
		}
		return primitive
	}
	switch t.Kind {
	case schema.Any:
		return "Object"
	case schema.Bool:
		return either("boolean", "Boolean")
	case schema.Int:
		return [...]string{either("int", "Integer"), either("long", "Long"), "BigInteger"}[widthOf(t)]
	case schema.Float:
		return either("double", "Double")
	case schema.String:
		return "String"
	case schema.List:
		return "List<" + javaType(*t.Elem, true) + ">"
	case schema.Map:
		return "Map<String, " + javaType(*t.Elem, true) + ">"
	}
	return t.Def.Name
}
