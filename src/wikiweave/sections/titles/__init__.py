"""What a title is called in another wiki. Every command and route asks `index.TitleIndex`."""
