create table words (line string);
tunnel upload data.txt words;

-- This driver names its partitioner in code. The job creates the table by_code.
jar samples.jar io.tablemr.samples.AlphabetWordCount table:/words table:/by_code;

-- The plain WordCount gets the same partitioner from its command line.
jar samples.jar io.tablemr.samples.WordCount
    -Dmapred.reduce.tasks=2
    -Dmapreduce.job.partitioner.class=io.tablemr.samples.AlphabetPartitioner
    table:/words table:/by_option;

select * from by_code;
select * from by_option;
