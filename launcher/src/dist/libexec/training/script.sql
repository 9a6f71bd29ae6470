-- The classes that this loads make up the class-data archive, so it does a little of everything.
help;
create table lines (line string);
create table counts (word string, n bigint);
create table typed (n bigint, x double, amount decimal(9, 2), made date, seen datetime, ok boolean)
    partitioned by (dt string);
insert into lines values ('a b');
show tables;
desc typed;
sql --format tsv "select count(*), max(line) from lines where line like 'a%' group by line";
sql --format csv "select 1";
sql --format json "select 1";

set mapreduce.job.name=training;
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json tablemr-launcher-training.jar
    io.tablemr.launcher.startup.TrainingJob /lines table:/counts out table:/totals;
fs -ls table:/counts;
fs -cat table:/counts/part-r-00000;
history;

tunnel upload rows.csv lines -format text;
tunnel upload rows.csv typed/dt=1 -h true;
tunnel download typed/dt=1 copy.csv;
tunnel download counts counts.avro;
tunnel upload counts.avro counts;
select * from typed order by n;
