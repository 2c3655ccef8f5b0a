# Run by scripts/plot, in a folder that holds sweep.tsv and title.txt.
set terminal svg size 900,520 font "sans-serif,13" background "white" noenhanced
set output "plot.svg"
set datafile separator tab
stats "sweep.tsv" skip 1 nooutput

set title "Projecting to x, y and depth on one thread\n" . system("cat title.txt")
set xlabel "Vertices in one call"
set ylabel "Nanoseconds for each vertex (lower is better)"
set logscale xy 2
set xrange [12:22e6]
set xtics ("16" 16, "64" 64, "256" 256, "1 Ki" 2**10, "4 Ki" 2**12, "16 Ki" 2**14, \
           "64 Ki" 2**16, "256 Ki" 2**18, "1 Mi" 2**20, "4 Mi" 2**22, "16 Mi" 2**24) nomirror
set format y "%g"
set ytics nomirror
set border 3
set grid linecolor "#dddddd" dashtype solid
set key outside right center reverse Left

colors = "#d55e00 #777777 #000000 #0072b2 #cc79a7 #009e73 #56b4e9 #e69f00"
plot for [i = 1:STATS_columns - 1] "sweep.tsv" using 1:i + 1 with linespoints \
    title columnheader(i + 1) linecolor rgb word(colors, i) linewidth (i == 1 ? 3.5 : 1.5) \
    dashtype 1 + (i == 2) pointtype (i == 1 ? 7 : 2 * i - 2) pointsize 0.6
