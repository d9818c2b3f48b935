/* Comes before every C submission. It includes nothing, so that it takes no name from the student. */

#define fflush gioco_fflush
#define getchar gioco_getchar
#define gets gioco_gets

char *gets(char *);
