package modeller

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/maypok86/otter/v2"
)

var (
	wordPattern = regexp.MustCompile(`[\pL\pM]+|\pN+`)
	humpPattern = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	// idWords end the names of columns that identify something.
	idWords = []string{"id", "key", "code", "no", "nr", "num", "number", "ref", "sk", "sku", "uuid"}
	// fillers say how a table is used or stored, and not what its rows are.
	fillers = []string{"dim", "fact", "fct", "tbl", "table", "list", "data", "export", "master"}
)

// split remembers wordsOf, because suggesting sets every column against every table.
var split = otter.Must(&otter.Options[string, []string]{MaximumSize: 50_000})

// wordsOf splits "Order ID", order_id and orderId alike.
func wordsOf(name string) []string {
	words, known := split.GetIfPresent(name)
	if !known {
		words = wordPattern.FindAllString(strings.ToLower(humpPattern.ReplaceAllString(name, "$1 $2")), -1)
		split.Set(name, words)
	}
	return slices.Clone(words)
}

func tableNameFor(datasetName string) string {
	name := cmp.Or(strings.Join(wordsOf(datasetName), "_"), "table")
	if name == "user" { // in a formula, that is whoever asks
		return "users"
	}
	return name
}

// plain is a column's name without case, punctuation, or the initial of its table, as in o_custkey.
func plain(column string) string {
	words := wordsOf(column)
	if len(words) > 1 && len(words[0]) == 1 && !slices.Contains(idWords, words[1]) {
		words = words[1:]
	}
	return cmp.Or(strings.Join(words, ""), column)
}

// stem is the same for an English noun and its plural.
func stem(noun string) string {
	noun = strings.TrimRight(noun, "se")
	if rest, ok := strings.CutSuffix(noun, "y"); ok {
		return rest + "i"
	}
	return noun
}

// subjectOf returns the stem of what a table's rows are: that of customer for "DimCustomers 2026".
func subjectOf(name string) string {
	words := slices.DeleteFunc(wordsOf(name), func(word string) bool { return slices.Contains(fillers, word) || word[0] <= '9' })
	return cmp.Or(stem(strings.Join(words, "")), strings.ToLower(name))
}

// identified returns the stem of what a column identifies: that of customer for CustomerID or id_customer, and ""
// for id.
func identified(column string) (subject string, isID bool) {
	name := plain(column)
	if words := wordsOf(column); len(words) > 1 && words[0] == "id" {
		return stem(name[len("id"):]), true
	} else if slices.Contains(idWords, name) {
		return "", true
	}
	for _, word := range idWords {
		if rest, ok := strings.CutSuffix(name, word); ok {
			return stem(rest), true
		}
	}
	return stem(name), false
}

// refersTo reports whether a column is named after a table, as customer_id and customer are.
func refersTo(column, tableName string) bool {
	subject, _ := identified(column)
	return subject == subjectOf(tableName) || stem(plain(column)) == subjectOf(tableName)
}

// isGeneric reports whether two tables can have a column of this name and mean different things.
func isGeneric(column string) bool {
	return slices.Contains([]string{"id", "key", "code", "no", "nr", "num", "number", "ref", "uuid", "name"}, plain(column))
}
