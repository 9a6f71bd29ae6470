create table requests (path string, status int, millis int);
create table failures (status int, path string, millis int);
insert into requests values ('/', 200, 12), ('/old', 404, 3), ('/report', 500, null);

jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json resolver.jar
    io.tablemr.samples.resolver.FailedRequests;

select status, path, coalesce(millis, -1) as millis from failures order by status;
