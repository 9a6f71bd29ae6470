-- Five records of NOAA's Integrated Surface Database, which is in the public domain.
create table readings (line string);
create table warmest (year int, temperature int, station_id string);
tunnel upload readings.txt readings;

-- With no arguments, the job names the Windows paths that tables.json maps.
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json samples.jar io.tablemr.samples.MaxTemperature;
select * from warmest order by year;

-- A missing table gets its columns from the job's Avro schema.
jar samples.jar io.tablemr.samples.MaxTemperature table:/readings table:/made_by_the_job;
select year, temperature / 10.0 > 10 as above_ten_degrees from made_by_the_job order by year;
