create table users (name string, favorite_number int, favorite_color string);
create table color_counts (color string, users bigint);
insert into users values
  ('u1', 256, null), ('u2', 7, 'red'), ('u3', null, 'blue'), ('u4', 3, 'red'), ('u5', null, null);

jar color-count.jar io.tablemr.samples.colors.ColorCount table:/users table:/color_counts;

select * from color_counts order by color;
