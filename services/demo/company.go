package demo

import "time"

// category is a range of goods, with its season north of the equator.
type category struct {
	name   string
	share  float64    // of orders, at the start
	growth float64    // a year
	peak   time.Month // its best month
	swing  float64    // how far that month is above the year's mean, as a fraction
	margin float64    // of the list price
	goods  []product
}

type product struct {
	name  string
	cents int // the list price in the first year
}

var categories = []category{
	{"Footwear", 22, 0.10, time.May, 0.30, 0.44, []product{
		{"Scree trail shoe", 8_900}, {"Moraine boot", 14_500}, {"Ford sandal", 4_250}, {"Cornice alpine boot", 23_900}}},
	{"Clothing", 24, 0.06, time.October, 0.35, 0.52, []product{
		{"Squall shell jacket", 15_900}, {"Ember down vest", 9_400}, {"Heather fleece", 5_450}, {"Merino base layer", 3_875}}},
	{"Packs", 16, 0.08, time.June, 0.30, 0.47, []product{
		{"Daybreak 22", 4_900}, {"Traverse 45", 11_200}, {"Longhaul 70", 16_800}, {"Dry bag set", 1_995}}},
	{"Tents", 13, -0.07, time.June, 0.75, 0.38, []product{
		{"Bothy 1", 17_500}, {"Col 2", 26_900}, {"Basecamp 4", 41_000}, {"Lean-to tarp", 5_900}}},
	{"Climbing", 8, 0.34, time.April, 0.25, 0.41, []product{
		{"Arête harness", 4_800}, {"Dry rope, 60 m", 13_900}, {"Quickdraw six-pack", 6_450}, {"Crux helmet", 5_200}}},
	{"Camp kitchen", 9, 0.03, time.July, 0.55, 0.49, []product{
		{"Kindling stove", 4_450}, {"Titanium pot set", 3_790}, {"Spring water filter", 2_850}}},
	{"Winter", 9, 0.12, time.December, 0.95, 0.40, []product{
		{"Drift snowshoes", 12_900}, {"Névé ice axe", 7_800}, {"Twelve-point crampons", 10_400}}},
}

// market is a country, and the shops in it that buy from the company. The shops are made up.
type market struct {
	region, country string
	share, growth   float64
	southern        bool
	opened          time.Time // zero when it was open from the start
	customers       []string
}

var markets = []market{
	{region: "Europe", country: "France", share: 11, growth: 0.05, customers: []string{"Cime & Vallée", "Comptoir des Crêtes", "L'Étape Haute"}},
	{region: "Europe", country: "Germany", share: 14, growth: 0.04, customers: []string{"Nordkamm", "Gipfelbuch Ausrüstung", "Talblick Sport"}},
	{region: "Europe", country: "Norway", share: 6, growth: 0.09, customers: []string{"Vidde & Varde", "Blåtind Friluft"}},
	{region: "Europe", country: "Poland", share: 4, growth: 0.25, opened: day(2025, time.March, 1), customers: []string{"Przełęcz Sport", "Żleb i Grań"}},
	{region: "Europe", country: "United Kingdom", share: 10, growth: -0.06, customers: []string{"Alder Outfitters", "Fell & Ford", "Stile Supply"}},
	{region: "Americas", country: "United States", share: 22, growth: 0.08, customers: []string{
		"Switchback Mercantile", "Juniper Gap Gear", "Two Rivers Trading", "High Mesa Co-op"}},
	{region: "Americas", country: "Canada", share: 9, growth: 0.06, customers: []string{"Portage & Pine", "Boréal Équipement"}},
	{region: "Americas", country: "Chile", share: 3, growth: 0.15, southern: true, customers: []string{"Cumbre Austral", "Refugio Ñirre"}},
	{region: "Asia Pacific", country: "Japan", share: 8, growth: 0.22, customers: []string{"Takane Trail Store", "Kumo no Michi"}},
	{region: "Asia Pacific", country: "Australia", share: 6, growth: 0.10, southern: true, customers: []string{"Snowgum Supply", "Red Gorge Camping"}},
	{region: "Asia Pacific", country: "New Zealand", share: 4, growth: 0.12, southern: true, customers: []string{"Tussock & Tarn", "Swingbridge Stores"}},
}

var warehouses = []string{"Rotterdam", "Denver", "Osaka"}

// The data covers three whole years. The reports' prompts and formulas name these dates too.
var firstDay, lastDay = day(2024, time.January, 1), day(2026, time.December, 31)

func day(year int, month time.Month, date int) time.Time {
	return time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
}
