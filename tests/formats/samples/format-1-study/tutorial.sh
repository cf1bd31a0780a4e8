# The commands of the tutorial of the release that wrote format 1. Never edit them.

itemforge init study --seeds-only
cd study
itemforge show items/bias --family framing -n 3

itemforge generate crt --type 3 -n 20 --with-controls
itemforge validate items/

cat > typed.csv <<'END'
Week 1;;
Question;Correct answer;Intuitive answer
A flask and a cup cost €21 together. The flask costs €16 more than the cup. How much does the cup cost?;2,50;5
If 4 clerks need 4 hours to sort 4 sacks, how long do 28 clerks need to sort 28 sacks?;;
A stain doubles in size every 3 minutes. It covers a cloth in 24 minutes. When does it cover half of it?;23;12
END
itemforge import typed.csv -o items/typed.jsonl
itemforge validate items/typed.jsonl || echo "validate found an error"

itemforge solve "A stain doubles in size every 3 minutes. It covers a cloth in 24 minutes. When does it cover half of it?"
sed 's/;23;/;21;/' typed.csv > mended.csv
itemforge import mended.csv -o items/typed.jsonl --force
itemforge validate items/

itemforge expand items/bias --to 16 --offline
itemforge stats items/bias

itemforge review assign items/ --role trap --limit 20 --reviewers ann,ben -o packets
itemforge review status

itemforge export items/ --family crt3,sunk-cost --role trap,control --condition direct,cot -o prompts.jsonl
itemforge run prompts.jsonl --max-requests 200 -o replies.jsonl
itemforge score prompts.jsonl replies.jsonl -o scores.jsonl
itemforge report scores.jsonl -o report.html

itemforge release items/ -o traps-v1 --licence CC-BY-4.0
itemforge release verify traps-v1
