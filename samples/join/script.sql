create table customers (id bigint, name string);
create table orders (id bigint, customer_id bigint, total decimal(10,2));
create table customer_orders (name string, order_id bigint, total decimal(10,2));
tunnel upload customers.csv customers -h true;
tunnel upload orders.csv orders -h true;

jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json samples.jar
    io.tablemr.samples.OrderJoin /shop/customers /shop/orders /shop/joined;

select * from customer_orders order by order_id;
