create table page_views (page string, seconds bigint) partitioned by (dt string);
create table daily_totals (page string, seconds bigint) partitioned by (dt string);
tunnel upload 20240101.csv page_views/dt=20240101 -acp true;
tunnel upload 20240102.csv page_views/dt=20240102 -acp true;

-- The job builds its paths from the day. Each run replaces that day's partition and no other.
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json samples.jar io.tablemr.samples.DailyTotals 20240101;
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json samples.jar io.tablemr.samples.DailyTotals 20240102;
jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json samples.jar io.tablemr.samples.DailyTotals 20240102;

select dt, page, seconds from daily_totals order by dt, page;
