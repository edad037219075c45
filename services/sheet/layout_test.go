package sheet_test

import (
	"strings"
	"testing"

	"almanac/services/sheet"
)

const (
	sales      = "city,item,amount\nOslo,tent,10\nRome,pack,25\nLima,rope,7\n"
	salesTable = "city:text|item:text|amount:integer / Oslo|tent|10 / Rome|pack|25 / Lima|rope|7"
	pairs      = "city,amount\nOslo,10\nRome,25\nLima,7\n"
	pairsTable = "city:text|amount:integer / Oslo|10 / Rome|25 / Lima|7"
	words      = "name,team,state\nAna,Red,open\nBob,Blue,shut\n"
	wordsTable = "name:text|team:text|state:text / Ana|Red|open / Bob|Blue|shut"
)

func TestHeaderIsFound(t *testing.T) {
	check(t, []example{
		{name: "title and gap", content: "Sales by city\n\n" + sales, table: salesTable, leftOut: "1 title, 2 blank"},
		{name: "title with a comma", content: "Sales, 2026\n" + sales, table: salesTable, leftOut: "1 title"},
		{name: "padded title", content: "Sales,,\n,,\n" + sales, table: salesTable, leftOut: "1 title, 2 blank"},
		{name: "details", content: "Report,Sales\nRows,3\n" + sales, table: salesTable, leftOut: "1 title, 2 title"},
		{name: "details as wide as the table", content: "Report:,Sales\nRows:,3\n" + pairs, table: pairsTable, leftOut: "1 title, 2 title"},
		{name: "details, then a gap", content: "Exported,2026-01-31\nRows,3\n\n" + pairs, table: pairsTable, leftOut: "1 title, 2 title, 3 blank"},
		{name: "more details than rows", content: "A,x\nB,y\nC,z\nD,w\nE,v\nF,u\nG,t\nH,s\n\n" + sales, table: salesTable,
			leftOut: "1 title, 2 title, 3 title, 4 title, 5 title, 6 title, 7 title, 8 title, 9 blank"},
		{name: "comments", content: "# made by hand, with care, in 2026\n" + sales, table: salesTable, leftOut: "1 title"},
		{name: "a hash names a column", content: "#,city\n1,Oslo\n", table: "#:integer|city:text / 1|Oslo"},
		{name: "a hash starts every row", content: "#,owner\n#A12,Ana\n#A13,Bob\n", table: "#:text|owner:text / #A12|Ana / #A13|Bob"},
		{name: "dashes for units", content: strings.Replace(sales, "\n", "\n-,,-\n", 1), table: salesTable, leftOut: "2 extra heading"},
		{name: "a hash starts a name", content: "# of units,city\n1,Oslo\n2,Rome\n", table: "# of units:integer|city:text / 1|Oslo / 2|Rome"},
		{name: "names with colons", content: "City:,Team:\nOslo,Red\nRome,Blue\n", table: "City::text|Team::text / Oslo|Red / Rome|Blue"},
		{name: "title over text", content: "Teams\n" + words, table: wordsTable, leftOut: "1 title"},
		{name: "title over one column", content: "Cities\n\ncity\nOslo\nRome\n", table: "Cities:text / city / Oslo / Rome", leftOut: "2 blank"},
		{name: "title over one column of numbers", content: "Sales\n\namount\n1\n2\n3\n", table: "amount:integer / 1 / 2 / 3", leftOut: "1 title, 2 blank"},
		{name: "years", content: "city,2025,2026\nOslo,1,2\nRome,5,3\n", table: "city:text|2025:integer|2026:integer / Oslo|1|2 / Rome|5|3"},
		{name: "years over years-like values", content: "city,2025,2026\nOslo,1950,1990\nRome,5,3\n", table: "city:text|2025:integer|2026:integer / Oslo|1950|1990 / Rome|5|3"},
		{name: "dates", content: ",2026-01-01,2026-02-01\nOslo,1,2\nRome,5,3\n", table: "column_1:text|2026-01-01:integer|2026-02-01:integer / Oslo|1|2 / Rome|5|3"},
		{name: "sizes", content: "shoe,38,40,42,44\nBoot,1.5,2,0,9\nClog,5,3,1,1\n", table: "shoe:text|38:decimal|40:integer|42:integer|44:integer / Boot|1.5|2|0|9 / Clog|5|3|1|1"},
		{name: "unnamed index", content: ",city\n0,Oslo\n1,Rome\n", table: "column_1:integer|city:text / 0|Oslo / 1|Rome"},
		{name: "unnamed text column", content: "name,,state\nAna,Red,open\nBob,Blue,shut\n", table: "name:text|column_2:text|state:text / Ana|Red|open / Bob|Blue|shut"},
		{name: "unnamed last text column", content: "name,team,\nAna,Red,open\nBob,Blue,shut\n", table: "name:text|team:text|column_3:text / Ana|Red|open / Bob|Blue|shut"},
		{name: "unnamed column and a short first row", content: "name,,n\nAna,Red,\nBob,Blue,1\nCy,Red,2\n", table: "name:text|column_2:text|n:integer / Ana|Red| / Bob|Blue|1 / Cy|Red|2"},
		{name: "a hash over text", content: "# name,team\nAna,Red\nBob,Blue\n", table: "# name:text|team:text / Ana|Red / Bob|Blue"},
		{name: "sparse rows", content: "a,b,c,d,e\nx,,,,\ny,,,,1\nz,,,,\n", table: "a:text|b:text|c:text|d:text|e:integer / x|||| / y||||1 / z||||"},
		{name: "no header", content: "Oslo,10.5\nRome,25\n", table: "column_1:text|column_2:decimal / Oslo|10.5 / Rome|25", note: "line 1 looks like data"},
		{name: "no header, with dates", content: "2026-01-01,5\n2026-01-02,7\n", table: "column_1:date|column_2:integer / 2026-01-01|5 / 2026-01-02|7", note: "looks like data"},
		{name: "no header, and a sparse first row", content: "2026-01-01,,\n2026-01-02,a,1\n2026-01-03,b,5\n", note: "line 1 looks like data",
			table: "column_1:date|column_2:text|column_3:integer / 2026-01-01|| / 2026-01-02|a|1 / 2026-01-03|b|5"},
		{name: "groups above", content: "Place,,Money\n" + sales, table: salesTable, leftOut: "1 title"},
		{name: "groups tell names apart", content: ",Plan,,Actual,\ncity,Q1,Q2,Q1,Q2\nOslo,1,5,3,4\n", leftOut: "1 title",
			table: "city:text|Plan Q1:integer|Plan Q2:integer|Actual Q1:integer|Actual Q2:integer / Oslo|1|5|3|4"},
		{name: "parts below", content: "city,item,Sales,\n,,net,tax\nOslo,tent,10,2\nRome,pack,25,5\n", leftOut: "2 extra heading",
			table: "city:text|item:text|Sales net:integer|Sales tax:integer / Oslo|tent|10|2 / Rome|pack|25|5"},
		{name: "units", content: strings.Replace(sales, "\n", "\n,-,EUR\n", 1), table: salesTable, leftOut: "2 extra heading"},
		{name: "one unit among dashes", content: strings.Replace(sales, "\n", "\n-,,$\n", 1), table: salesTable, leftOut: "2 extra heading"},
		{name: "rule", content: strings.Replace(sales, "\n", "\n----,----,------\n", 1), table: salesTable, leftOut: "2 extra heading"},
		{name: "a first row with a word is data", content: "city,amount\nBonn,tbd\nOslo,10\nRome,25\n",
			table: "city:text|amount:text / Bonn|tbd / Oslo|10 / Rome|25", note: `"tbd" on line 2`},
		{name: "header again", content: strings.Replace(sales, "Lima", "city,item,amount\nLima", 1), table: salesTable, leftOut: "4 extra heading"},
		{name: "same names", content: "a,A,a_2,\"b\n c\"\n1,2,4,8\n", table: "a:integer|A_3:integer|a_2:integer|b c:integer / 1|2|4|8"},
		{name: "header only", content: "a,b\n", table: "a:text|b:text"},
		{name: "chosen", content: "x,y\n" + pairs, options: sheet.Options{HeaderRow: new(2)}, table: pairsTable, leftOut: "1 title"},
		{name: "chosen to be none", content: "a,b\nc,d\n", options: sheet.Options{HeaderRow: new(0)}, table: "column_1:text|column_2:text / a|b / c|d"},
		{name: "chosen past the end", content: pairs, options: sheet.Options{HeaderRow: new(9)}, refusal: "no row with values starts on line 9"},
	})
}

func TestTotalsAndNotesAreLeftOut(t *testing.T) {
	check(t, []example{
		{name: "total", content: sales + "Total,,42\n", table: salesTable, leftOut: "5 total"},
		{name: "total in another column", content: sales + "\n,Summe:,42\n", table: salesTable, leftOut: "5 blank, 6 total"},
		{name: "total without a name", content: sales + ",,42\n", table: salesTable, leftOut: "5 total"},
		{name: "total with more words", content: pairs + "Total sales,42\n", table: pairsTable, leftOut: "5 total"},
		{name: "total that is off", content: sales + "Total,,50\n", table: salesTable, leftOut: "5 total"},
		{name: "total that is a little off", content: sales + "Total,,43\n", table: salesTable, leftOut: "5 total", note: "line 5 is not the sum"},
		{name: "padded sentence", content: sales + "These figures have not been audited,,\n", table: salesTable, leftOut: "5 note"},
		{name: "total and average", content: pairs + "Total,42\nAverage,14\n", table: pairsTable, leftOut: "5 total, 6 total"},
		{name: "average and total", content: pairs + "Average,14\nTotal,42\n", table: pairsTable, leftOut: "5 total, 6 total"},
		{name: "total and notes", content: sales + "Total,,42\nProvisional\n", table: salesTable, leftOut: "5 total, 6 note"},
		{name: "total under dates", content: "day,n\n2026-01-01,1\n2026-01-02,2\nTotal,3\n", table: "day:date|n:integer / 2026-01-01|1 / 2026-01-02|2", leftOut: "4 total"},
		{name: "total under ids", content: "id,rate\n1,0.5\n2,0.7\nTotal,0.6\n", table: "id:integer|rate:decimal / 1|0.5 / 2|0.7", leftOut: "4 total"},
		{name: "total of an error", content: pairs + "Total,#REF!\n", table: pairsTable, leftOut: "5 total"},
		{name: "a bank's balance", content: "day,n,unit\n2026-01-01,1,EUR\n2026-01-02,2,EUR\nClosing balance,90,EUR\n", leftOut: "4 total",
			table: "day:date|n:integer|unit:text / 2026-01-01|1|EUR / 2026-01-02|2|EUR"},
		{name: "source", content: sales + "Source: our own books\n", table: salesTable, leftOut: "5 note"},
		{name: "note with commas", content: pairs + "\nNote: tents, packs, and ropes\n", table: pairsTable, leftOut: "5 blank, 6 note"},
		{name: "note with one comma", content: pairs + "\nSource: our books, page two\n", table: pairsTable, leftOut: "5 blank, 6 note"},
		{name: "sentence", content: sales + "These figures have not been audited\n", table: salesTable, leftOut: "5 note"},
		{name: "word after a gap", content: sales + "\nConfidential\n", table: salesTable, leftOut: "5 blank, 6 note"},
		{name: "details after a gap", content: sales + "\nGenerated,2026-01-31\n", table: salesTable, leftOut: "5 blank, 6 note"},
		{name: "count of rows", content: "id,city\n1,Oslo\n(1 row)\n", table: "id:integer|city:text / 1|Oslo", leftOut: "3 note"},
		{name: "last row chosen", content: sales + "Bonn,\"cut", options: sheet.Options{LastRow: 4}, table: salesTable, leftOut: "5 after the last row"},
		{name: "second table", content: "city,a,b\nOslo,1,2\nRome,3,5\nLima,3,5\n\nteam,won,lost\nRed,1,2\n", refusal: "set last_row to 4"},
	})
}

func TestDataIsNotTakenForTotalsOrNotes(t *testing.T) {
	check(t, []example{
		{name: "a company", content: pairs + "Total,9\n", table: pairsTable + " / Total|9", note: `line 5 says "Total"`},
		{name: "a company with a country", content: "firm,land,n\nA,NO,5\nB,UK,4\nTotal,FR,9\n",
			table: "firm:text|land:text|n:integer / A|NO|5 / B|UK|4 / Total|FR|9", note: `line 4 says "Total"`},
		{name: "a company that is the sum by chance", content: pairs + "Total SA,42\n", table: pairsTable + " / Total SA|42"},
		{name: "a row after a company", content: "firm,land,n\nA,NO,5\nTotal,FR,9\nZeta,,\n", note: "line 3",
			table: "firm:text|land:text|n:integer / A|NO|5 / Total|FR|9 / Zeta||"},
		{name: "a person", content: sales + "Suma,,5\n", table: salesTable + " / Suma||5", note: "line 5"},
		{name: "a long name after a gap", content: "name,n\nAna Silva,1\n\nChristopher Lee,\n", leftOut: "3 blank",
			table: "name:text|n:integer / Ana Silva|1 / Christopher Lee|"},
		{name: "a row's number is no sum", content: "id,shop,land,n\n1,A,NO,5\n2,B,UK,4\n3,All Saints,,7\n",
			table: "id:integer|shop:text|land:text|n:integer / 1|A|NO|5 / 2|B|UK|4 / 3|All Saints||7"},
		{name: "a long name", content: pairs + "Saint Vincent and the Grenadines,\n", table: pairsTable + " / Saint Vincent and the Grenadines|"},
		{name: "a question", content: pairs + "Do you have any other comments?,\n", table: pairsTable + " / Do you have any other comments?|"},
		{name: "a statement", content: "line,n\nGoods,1\nFees,2\nTotal revenue,3\nRent,1\n", note: `line 4, "Total revenue", is the sum`,
			table: "line:text|n:integer / Goods|1 / Fees|2 / Total revenue|3 / Rent|1"},
		{name: "a film", content: "film,n\nAlien,5\nHeat,4\nTotal Recall,9\n", table: "film:text|n:integer / Alien|5 / Heat|4 / Total Recall|9", note: "is kept as data"},
		{name: "a sum by chance", content: pairs + "Bonn,42\n", table: pairsTable + " / Bonn|42"},
		{name: "a value of its column", content: "sex,n\nF,1\nTotal,1\nF,2\nTotal,4\n", table: "sex:text|n:integer / F|1 / Total|1 / F|2 / Total|4", note: "is kept as data"},
		{name: "no name, no sum", content: sales + ",,40\n", table: salesTable + " / ||40"},
		{name: "short row", content: sales + "Bonn\n", table: salesTable + " / Bonn||", note: `line 5 ends before column "item"`},
		{name: "short row of two words", content: sales + "Rio de Janeiro,,\n", table: salesTable + " / Rio de Janeiro||"},
		{name: "short row after a gap", content: sales + "\nBonn,tent\n", table: salesTable + " / Bonn|tent|", leftOut: "5 blank", note: "line 6 ends"},
		{name: "one value after a gap", content: sales + "\nBonn\n", table: salesTable + " / Bonn||", leftOut: "5 blank", note: "line 6 ends"},
		{name: "id alone", content: "id,city\n1,Oslo\n\n2\n", table: "id:integer|city:text / 1|Oslo / 2|", leftOut: "3 blank", note: "line 4 ends"},
		{name: "starred item", content: sales + "*Bonn,tent,\n", table: salesTable + " / *Bonn|tent|"},
		{name: "an item named like a note", content: "item,colour\nPen,red\n\nNote pad,blue\n", table: "item:text|colour:text / Pen|red / Note pad|blue", leftOut: "3 blank"},
		{name: "a word for a figure", content: "a,b,c,n\nx,y,z,1\nx,y,z,2\nNew York,,,tbd\n", note: `"tbd"`,
			table: "a:text|b:text|c:text|n:text / x|y|z|1 / x|y|z|2 / New York|||tbd"},
		{name: "kept by last_row", content: pairs + "Total,42\n", options: sheet.Options{LastRow: 5}, table: pairsTable + " / Total|42"},
	})
}

func TestSubtotals(t *testing.T) {
	const clean = "area:text|item:text|n:integer / East|tent|10 / East|pack|20 / West|rope|5"
	with := func(east, west, end string) string {
		return "area,item,n\nEast,tent,10\nEast,pack,20\n" + east + "\nWest,rope,5\n" + west + "\n" + end
	}
	const both = "4 subtotal, 6 subtotal"
	check(t, []example{
		{name: "named", content: with("Subtotal,,30", "Subtotal,,5", "Total,,35"), table: clean, leftOut: both + ", 7 total"},
		{name: "of a pivot table", content: with("East Total,,30", "West Total,,5", "Grand Total,,35"), table: clean, leftOut: both + ", 7 total"},
		{name: "all called total", content: with("Total,,30", "Total,,5", "Total,,35"), table: clean, leftOut: both + ", 7 subtotal"},
		{name: "beside the group's name", content: with("East,Subtotal,30", "West,Subtotal,5", ""), table: clean, leftOut: both},
		{name: "without a label", content: with(",,30", ",,5", ",,35"), table: clean, leftOut: both + ", 7 total"},
		{name: "stale", content: with("Subtotal,,28", "Subtotal,,5", ""), table: clean, leftOut: both},
		{name: "of subtotals", content: with("East Total,,30", "West Total,,5", "Total North,,35\nSouth,tent,7\n"),
			table: clean + " / South|tent|7", leftOut: both + ", 7 subtotal"},
		{name: "among dates", content: "day,n\n2026-01-01,1.5\n2026-01-02,2\nTotal January,3.5\n2026-02-01,4\n",
			table: "day:date|n:decimal / 2026-01-01|1.5 / 2026-01-02|2 / 2026-02-01|4", leftOut: "4 subtotal"},
		{name: "not the sum", content: pairs + "Total Oil,\nBonn,1\n", table: pairsTable + " / Total Oil| / Bonn|1"},
		{name: "a sum by chance, with a description", content: sales + "Total Wine,cork,42\nBonn,tent,1\n", table: salesTable + " / Total Wine|cork|42 / Bonn|tent|1"},
		{name: "kept by last_row", content: sales + "Subtotal,,42\nBonn,tent,1\n", options: sheet.Options{LastRow: 6},
			table: salesTable + " / Subtotal||42 / Bonn|tent|1", note: "line 5 is a subtotal"},
		{name: "unmarked", content: "a,n\nEast,3\ntent,3\nWest,2\nrope,2\nGrand Total,5\n", leftOut: "6 total",
			table: "a:text|n:integer / East|3 / tent|3 / West|2 / rope|2", note: "twice the total on line 6"},
	})
}

func TestSubtotalsOfALongFile(t *testing.T) {
	group := strings.Repeat("Oslo,tent,1000000.01\n", 3) + "Oslo Total,,3000000.03\nRome,pack,0.01\nRome Total,,0.01\n"
	got := read(t, "", "city,item,amount\n"+strings.Repeat(group, 10_000), sheet.Options{})
	if got.err != nil || got.Rows != 40_000 {
		t.Errorf("%d rows, error %v", got.Rows, got.err)
	}
}

func TestTotalOfALongFile(t *testing.T) {
	got := read(t, "", "city,amount\n"+strings.Repeat("Oslo,0.10\n", 50_000)+"Total,\"5,000.00\"\n\nSource: books\n", sheet.Options{})
	if got.err != nil || got.Rows != 50_000 || got.leftOut() != "50002 total, 50003 blank, 50004 note" {
		t.Errorf("%d rows, left out %s, error %v", got.Rows, got.leftOut(), got.err)
	}
}
