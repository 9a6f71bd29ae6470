create table wc_in (line string);
create table wc_out (key string, cnt bigint);
tunnel upload data.txt wc_in;

-- The job reads /foo and writes /bar. tables.json says which tables those are.
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json -classpath samples.jar
    io.tablemr.samples.WordCount /foo /bar;

select * from wc_out;
