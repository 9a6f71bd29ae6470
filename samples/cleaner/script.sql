create table raw_contacts (line string);
create table contacts (id bigint, name string, email string);
tunnel upload contacts.txt raw_contacts;

-- A table: path needs no mapping file.
jar samples.jar io.tablemr.samples.ContactCleaner table:/raw_contacts table:/contacts;

select * from contacts;
